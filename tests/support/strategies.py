"""Random rule lists, for Hypothesis. The amounts suit a base bet of a few Coins and a bankroll of a few hundred."""

import json

from hypothesis import strategies as st

from casino.strategies.rules import STREAK_LENGTH_CONDITIONS, read_rules

_COUNTS = st.integers(1, 4)
_CONDITIONS = st.one_of(
    st.fixed_dictionaries(
        {
            "when": st.sampled_from(["every", "streak"]),
            "count": _COUNTS,
            "of": st.sampled_from(["wins", "losses", "deals"]),
        }
    ),
    st.fixed_dictionaries(
        {"when": st.sampled_from(STREAK_LENGTH_CONDITIONS), "count": _COUNTS, "of": st.sampled_from(["wins", "losses"])}
    ),
    st.fixed_dictionaries({"when": st.just("winners"), "pattern": st.text("BP", min_size=1, max_size=4)}),
    st.fixed_dictionaries(
        {"when": st.sampled_from(["profit_above", "profit_below"]), "amount_cents": st.integers(-3000, 3000)}
    ),
    st.fixed_dictionaries(
        {"when": st.sampled_from(["balance_above", "balance_below"]), "amount_cents": st.integers(45_000, 55_000)}
    ),
)
_FACTORS = st.sampled_from([0.0001, 0.5, 2, 1000]) | st.integers(5000, 20_000).map(lambda units: units / 10_000)
_PLAIN_ACTIONS = ["reset", "switch", "follow", "oppose", "back_player", "back_banker", "sit_out", "stop"]
_ACTIONS = st.one_of(
    st.fixed_dictionaries({"then": st.just("multiply"), "factor": _FACTORS}),
    st.fixed_dictionaries({"then": st.just("add"), "stake_cents": st.integers(-100, 300)}),
    st.fixed_dictionaries({"then": st.just("set"), "stake_cents": st.integers(1, 2000)}),
    st.fixed_dictionaries({"then": st.sampled_from(_PLAIN_ACTIONS)}),
)
RULE_RECORDS = st.lists(st.builds(dict.__or__, _CONDITIONS, _ACTIONS), min_size=1, max_size=20)
RULE_LISTS = RULE_RECORDS.map(read_rules)


def stake_block(on, do):
    """A block of Stake's auto-bet, from words such as `every 1 lose` and `increaseByPercentage 100`."""
    (when, number, subject), (then, value) = on.split(), do.split()
    is_count = subject in ("bet", "win", "lose")
    subjects = {"betType": "bet", "profitType": "profit"} | {"betType" if is_count else "profitType": subject}
    return {
        "id": "a1",
        "type": "bets" if is_count else "profit",
        "on": {"type": when, "value": json.loads(number), **subjects},
        "do": {"type": then, "value": json.loads(value)},
    }


# These are the selections that look only at winners, and so can be played at any table.
SELECTION_TEXTS = [
    "always",
    "follow",
    "chop",
    "before_last",
    "after B player BB banker PBP banker BPBPBPBPBPBP player",
    "cycle BBP",
    "road big_eye_boy",
    "road small_road",
    "road cockroach_pig",
]
# Its tags are unbalanced and it bets at 0, so it bets often, and even on a shoe's first hand.
EAGER_COUNT = "count 1 -2 0 -1 3 -1 -1 2 2 -1 at 0"
DRAGON_COUNT = "count 0 0 0 -1 -1 -1 -1 2 2 0 at 4"
