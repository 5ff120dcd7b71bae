"""What a shoe's page gives the browser, so that it can deal the whole shoe again."""

import json
from typing import Any

from casino.history.one_deal import claim_of
from casino.models import Deal
from fairness.forms import RotationForm
from fairness.seed_pairs import active_seed_pair


def shoe_proof(deals: list[Deal], form: RotationForm) -> dict[str, Any]:
    """Return the context of history/shoes/proof.html. It claims nothing while any of the hands is still sealed."""
    last = deals[-1]
    if not last.seed_pair.retired_at:
        return {"form": form, "active_seed_pair": last.seed_pair}
    claim = {"table": last.table, "number": last.shoe_number, "hands": [claim_of(deal) for deal in deals]}
    return {"claim_json": json.dumps(claim), "active_seed_pair": active_seed_pair(last.player)}
