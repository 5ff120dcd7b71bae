"""One-time form keys: a form that is sent twice acts once, and both posts get the same answer.

The first answer is stored for the repeat, and it may hold a secret such as a new API token. It is therefore encrypted
with the form's key and fields, which only the browser has, so that the database alone gives nothing away.
"""

import json
from base64 import urlsafe_b64encode
from collections.abc import Callable
from contextlib import suppress
from dataclasses import asdict, dataclass
from datetime import timedelta
from hashlib import sha256

from cryptography.fernet import Fernet, InvalidToken
from django.conf import settings
from django.contrib import messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.middleware.csrf import get_token
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _

from ganbate.accounts.context import sign_in_as
from ganbate.accounts.models import Player, SpentKey
from ganbate.db.chores import delete_some
from ganbate.db.transactions import write_transaction
from ganbate.refusals import ConflictError

KEYS_KEPT = timedelta(days=1)
KEYS_DROPPED_A_FORM = 100


@dataclass(frozen=True, slots=True)
class Outcome:
    """The result of a form: the page to go to, and a message to show in the section that the URL's fragment names."""

    url: str
    message: str = ""
    # The next page shows this once, by calling `take_secret`.
    secret: str = ""
    # If the form signs someone in, this is their primary key and session hash.
    signs_in: tuple[int, str] | None = None


def session_of(player: Player) -> tuple[int, str]:
    return player.pk, player.get_session_auth_hash()


def expired_keys() -> QuerySet[SpentKey]:
    return SpentKey.objects.filter(spent_at__lt=timezone.now() - KEYS_KEPT)


def act_once(request: HttpRequest, effect: Callable[[], Outcome]) -> HttpResponse:
    """Run `effect` and use up the form's key in one transaction, and then redirect to the outcome.

    The transaction holds up other writers, so do slow work, such as hashing a password, before calling this.
    """
    with write_transaction():
        if digest := _key_digest(request):
            # A racing post waits here until the first has committed or rolled back.
            spent, is_new = SpentKey.objects.get_or_create(digest=digest)
            if not is_new:
                raise ConflictError("form_already_sent", _("This form had been sent already, so this try did nothing."))
        outcome = effect()
        if digest:
            spent.outcome = _form_seal(request).encrypt(json.dumps([request.user.pk, asdict(outcome)]).encode())
            spent.save()
            delete_some(expired_keys(), KEYS_DROPPED_A_FORM)
    request.META["ganbate.acted"] = True
    _sign_in(request, outcome)
    return _answer(request, outcome)


class AnswerRepeats(MiddlewareMixin):
    """Give a repeated post the answer that the first one got.

    A repeat can fail in many ways before it reaches `act_once`: the first post may have changed the password, for
    example. So this looks at every response, whatever refused the request.
    """

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        if "ganbate.acted" in request.META or response.status_code in (400, 413) or response.status_code >= 500:
            return response
        if (digest := _key_digest(request)) and (spent := SpentKey.objects.filter(digest=digest).first()):
            with suppress(InvalidToken):  # A post with the same key but other fields is not a repeat.
                sender, fields = json.loads(_form_seal(request).decrypt(bytes(spent.outcome)))
                return _answer_again(request, sender, Outcome(**fields)) or response
        return response


def take_secret(request: HttpRequest) -> str:
    """Return the secret that a form left for this page, once."""
    with suppress(InvalidToken):
        return _browser_seal(request).decrypt(request.session.pop(f"secret:{request.path}", "")).decode()
    return ""


def _answer(request: HttpRequest, outcome: Outcome) -> HttpResponse:
    path, _mark, section = outcome.url.partition("#")
    if outcome.message:
        messages.success(request, outcome.message, extra_tags=section)
    if outcome.secret:
        request.session[f"secret:{path}"] = _browser_seal(request).encrypt(outcome.secret.encode()).decode()
    return HttpResponseRedirect(outcome.url)


def _answer_again(request: HttpRequest, sender: int | None, outcome: Outcome) -> HttpResponse | None:
    # Signing in replaces the CSRF token, so an honest repeat may fail the CSRF check. Such a repeat is answered only if
    # the same player is signed in, and so is any repeat whose answer holds a secret or a sign-in.
    if passed_csrf := getattr(request, "csrf_processing_done", False):
        _sign_in(request, outcome)
    owner = outcome.signs_in[0] if outcome.signs_in else sender
    if not (owner and owner == request.user.pk) and (outcome.secret or outcome.signs_in or not passed_csrf):
        return None
    list(messages.get_messages(request))  # Discard the first answer's message, so that it is not shown twice.
    return _answer(request, outcome)


def _sign_in(request: HttpRequest, outcome: Outcome) -> None:
    player = Player.objects.filter(pk=outcome.signs_in[0], is_active=True).first() if outcome.signs_in else None
    if player and session_of(player) == tuple(outcome.signs_in or ()):
        sign_in_as(request, player)


def _key_digest(request: HttpRequest) -> str:
    key = "" if request.path.startswith(settings.API_PATH) else request.POST.get("form_key", "")
    return key and sha256(key.encode()).hexdigest()


def _form_seal(request: HttpRequest) -> Fernet:
    fields = sorted(field for field in request.POST.lists() if field[0] != "csrfmiddlewaretoken")
    return _seal(json.dumps([request.path, fields]))


def _browser_seal(request: HttpRequest) -> Fernet:
    """Return a cipher whose key comes from the CSRF cookie, which the database does not hold."""
    get_token(request)
    return _seal(request.META["CSRF_COOKIE"])


def _seal(text: str) -> Fernet:
    return Fernet(urlsafe_b64encode(salted_hmac("ganbate.once", text, algorithm="sha256").digest()))
