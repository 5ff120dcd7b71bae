"""No seed is dealt from on a timeline other than the noted one."""

import pytest
from django.conf import settings
from django.db import OperationalError, connections

from casino.models import Round
from casino.operations.backups.failover import retire_seeds_if_wound_back
from fairness.models import Timeline
from tests.support.rooms import play_round, room_of


@pytest.mark.skipif(not settings.ON_POSTGRESQL, reason="Only PostgreSQL has timelines.")
@pytest.mark.django_db(transaction=True)
def test_a_rooms_round_is_ended_undealt():
    _, ana, ben = room_of("Ana", "Ben")
    Timeline.objects.create(name="another")
    with pytest.raises(OperationalError, match="failed over"):
        play_round(ana, ben, banker=100)
    retire_seeds_if_wound_back(connections["default"])
    assert Round.objects.exclude(dealt_at=None).get().cards == []
