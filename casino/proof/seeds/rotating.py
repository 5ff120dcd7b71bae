"""Rotating a seed pair from a page's form. The success message also carries the evidence that the witness checks."""

from django.contrib import messages
from django.http import HttpRequest
from django.template.loader import render_to_string
from django.utils.translation import gettext as _

from fairness.forms import RotationForm
from fairness.seed_pairs import rotate_seed_pair
from ganbate.accounts.models import Player
from ganbate.refusals import ConflictError
from ganbate.web import rate_limits


def rotate_once(request: HttpRequest, player: Player, form: RotationForm) -> bool:
    """Rotate the seed pair that a valid form was drawn for. Return False if it had been rotated already."""
    rate_limits.ROTATIONS.count_player(player.pk)
    try:
        rotation = rotate_seed_pair(player=player, **form.cleaned_data)
    except ConflictError:
        messages.info(request, _("The seed pair had already been rotated, so it was not rotated again."))
        return False
    done = {"rotation": rotation, "offer": request.POST.get("offer", "")[:32]}
    messages.success(request, render_to_string("proof/seeds/rotated.html", done))
    return True
