"""The admin's form that posts a notice, or takes it down."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_POST

from casino.operations.staff import actions
from casino.operations.staff.base import operator_of
from ganbate.accounts.form_keys import Outcome, act_once
from ganbate.refusals import RefusalError


@require_POST
def change_notice(request: HttpRequest) -> HttpResponse:
    staff, url = operator_of(request), reverse("admin:index")

    def change() -> Outcome:
        if "take_down" in request.POST:
            return Outcome(url, actions.take_notice_down(staff=staff, shown=request.POST["take_down"]))
        return Outcome(url, actions.post_notice(staff=staff, text=request.POST.get("text", "")))

    try:
        return act_once(request, change)
    except RefusalError as refusal:
        messages.error(request, refusal.detail)
        return redirect(url)
