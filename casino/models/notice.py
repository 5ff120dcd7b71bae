from django.db import models

MAX_NOTICE_LENGTH = 200


class Notice(models.Model):
    """A message from the staff that is shown at the top of every page. There is at most one row."""

    id = models.SmallIntegerField(primary_key=True, default=1)
    text = models.CharField(max_length=MAX_NOTICE_LENGTH)

    class Meta:
        default_permissions = ()
