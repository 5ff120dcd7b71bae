"""A public deal's page, and the forms with which its player publishes it and takes it back."""

from uuid import UUID

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.templatetags.static import static
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from casino.history.one_deal import own_deal, shown_to_anyone
from casino.history.public_deals.publishing import public_deal_at, publish_deal, take_back
from ganbate.accounts.form_keys import Outcome, act_once
from ganbate.web.errors import error_response


@require_safe
def public_deal(request: HttpRequest, token: str) -> HttpResponse:
    if not (public := public_deal_at(token)):
        detail = _(
            "No deal is public at this address. Its player may have taken it back, or the link may be cut short."
        )
        return error_response(request, 404, "not_found", detail)
    context = {
        **shown_to_anyone(public.deal),
        "day": public.deal.created_at.date(),
        "link": request.build_absolute_uri(public.get_absolute_url()),
        "preview_image": request.build_absolute_uri(static("img/preview.jpg")),
        # Hide the reader's balance in the header, where it could be mistaken for that of the deal's player.
        "wallet": None,
    }
    return render(request, "history/public_deals/page.html", context)


@require_POST
@login_required
def publish(request: HttpRequest, deal_id: UUID) -> HttpResponse:
    deal = own_deal(request, deal_id)

    def effect() -> Outcome:
        publish_deal(deal)
        return Outcome(reverse("prove", args=[deal_id], fragment="share"))

    return act_once(request, effect)


@require_POST
@login_required
def unpublish(request: HttpRequest, deal_id: UUID) -> HttpResponse:
    deal = own_deal(request, deal_id)

    def effect() -> Outcome:
        take_back(deal)
        return Outcome(reverse("prove", args=[deal_id], fragment="share"), _("Taken back. That link is dead for good."))

    return act_once(request, effect)
