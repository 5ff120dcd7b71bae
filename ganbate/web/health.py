from django.contrib.sessions.models import Session
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe


@require_safe
def healthz(request: HttpRequest) -> HttpResponse:
    """Answer “ok” after reading a table, so that the answer is a 503 if the database is unreachable."""
    Session.objects.exists()
    return HttpResponse("ok\n", content_type="text/plain")
