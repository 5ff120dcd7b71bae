from django.http import HttpRequest
from django_htmx.middleware import HtmxDetails


def is_htmx(request: HttpRequest) -> bool:
    """Say whether htmx sent the request. Unlike `request.htmx`, this works before any middleware has run."""
    return bool(HtmxDetails(request))
