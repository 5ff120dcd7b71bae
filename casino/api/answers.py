"""JSON answers that skip Ninja's validation, which is slow for a long run. A test checks them against the schema."""

from django.http import HttpResponse, JsonResponse

from casino.serializers import Record


def unchecked(record: Record, *, status: int = 200, replayed: bool = False) -> HttpResponse:
    headers = {"Idempotent-Replayed": "true"} if replayed else {}
    return JsonResponse(record, status=status, headers=headers, content_type="application/json; charset=utf-8")
