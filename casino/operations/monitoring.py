"""The `/metrics` page, which Prometheus reads."""

import hmac
from contextlib import suppress
from datetime import timedelta
from typing import TYPE_CHECKING

from django.conf import settings
from django.db import Error
from django.db.models import Count, Q
from django.http import Http404, HttpRequest, HttpResponse
from django.utils import timezone
from django.views.decorators.http import require_safe

from casino.baccarat.tables import TABLES
from casino.models import Room
from ganbate import metrics
from ganbate.web.errors import problem_response

if TYPE_CHECKING:
    from prometheus_client import Metric

ACTIVE_FOR = timedelta(minutes=5)


@require_safe
def serve_metrics(request: HttpRequest) -> HttpResponse:
    if not settings.METRICS_TOKEN:
        raise Http404
    scheme, _, token = request.headers.get("Authorization", "").partition(" ")
    if scheme.lower() != "bearer" or not hmac.compare_digest(token.strip().encode(), settings.METRICS_TOKEN.encode()):
        detail = "Send “Authorization: Bearer” with GANBATE_METRICS_TOKEN."
        return problem_response(401, "unauthenticated", detail, {"WWW-Authenticate": "Bearer"})

    from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4, generate_latest

    return HttpResponse(generate_latest(_Site()), content_type=CONTENT_TYPE_PLAIN_0_0_4)


class _Site:
    def collect(self) -> "list[Metric]":
        from prometheus_client.core import GaugeMetricFamily

        for slug in TABLES:  # Create each table's counter, so that one with no deals shows 0.
            metrics.meters().deals.labels(slug)
        figures = metrics.collect()
        # Several workers may serve one room, so rooms are counted in the database. If it is down, omit them.
        with suppress(Error):
            is_active = Q(active_at__gte=timezone.now() - ACTIVE_FOR)
            counts = Room.objects.filter(closed_at=None).aggregate(
                active=Count("pk", filter=is_active), idle=Count("pk", filter=~is_active)
            )
            rooms = GaugeMetricFamily("ganbate_rooms", "Open rooms on the whole site.", labels=["state"])
            for state, count in counts.items():
                rooms.add_metric([state], count)
            figures.append(rooms)
        return figures
