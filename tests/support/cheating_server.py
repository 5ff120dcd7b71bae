"""`ganbate serve`, cheating in whichever way the file `cheat` in its data folder names."""

import os
import sys
from pathlib import Path

import django
from django.core.management import execute_from_command_line


def cheat_in(module, name, cheat, twist):
    """While `cheat` is on, `twist` stands in for a function, and is handed the honest one."""
    honest, switch = getattr(module, name), Path(os.environ["GANBATE_DATA_DIR"], "cheat")

    def either(*args, **kwargs):
        cheating = switch.exists() and switch.read_text() == cheat
        return twist(honest, *args, **kwargs) if cheating else honest(*args, **kwargs)

    setattr(module, name, either)


def cheat_in_rooms():
    from casino.baccarat.wagers import Wager
    from casino.rooms import betting, rounds, serializers
    from fairness import vault
    from fairness.stream import commitment
    from ganbate.refusals import RefusalError

    def before_the_deal(cheat, change):
        def twist(honest, state, **named):
            change(state)
            honest(state, **named)

        cheat_in(rounds, "end_round", cheat, twist)

    def another_seed(state):
        state.round.server_seed_hash = vault.seal_round_seed("f" * 64)

    def a_seat_of_its_own(state):
        state.round.roster.append({"seat": 8, "member": 0, "share_hash": commitment("e" * 64), "share": "e" * 64})

    def a_share_that_is_a_list(honest, played):
        # JavaScript hashes the list as "a,b", which is what was committed to.
        share = ["a", "b"] if played.dealt_at else None
        return honest(played) + [{"seat": 8, "share_hash": commitment("a,b"), "share": share}] * bool(played.roster)

    def doubled(honest, *, wagers, **named):
        return honest(wagers=[Wager(spot, cents * 2) for spot, cents in wagers], **named)

    before_the_deal("round seed", another_seed)
    before_the_deal("roster", a_seat_of_its_own)
    before_the_deal("share", lambda state: state.round.roster[-1].update(share="e" * 64))
    before_the_deal("left out", lambda state: state.round.roster[0].update(share=None))
    cheat_in(serializers, "serialize_roster", "grouped share", a_share_that_is_a_list)
    cheat_in(rounds, "settle_bet", "void", lambda *_: RefusalError("insufficient_coins", ""))
    cheat_in(betting, "place_wagers", "wager", doubled)


def next_suit(honest, *args):
    (first, *rest), shoe = honest(*args)
    return [(first + 13) % 52, *rest], shoe


def moved(state, card, by):
    """Return a shoe with one card put back or taken out."""
    unseen = f"{state.unseen[:card]}{int(state.unseen[card]) + by}{state.unseen[card + 1 :]}"
    return state._replace(unseen=unseen, cards_left=state.cards_left + by)


def after_hand_two(change):
    """Twist `RunningShoe.after`. By then enough cards have left for a changed count to look possible."""

    def twist(honest, shoe, state, hands):
        left = honest(shoe, state, hands)
        return change(shoe, left, hands) if state.hand == 2 else left

    return twist


def false_burn(honest, *args):
    cards, state = honest(*args)
    return cards, state if state.burn_card is None else state._replace(burn_card=(state.burn_card + 1) % 52)


# Each cheat names the method of `RunningShoe` that it twists.
SHOE_CHEATS = {
    "card put back": ("after", after_hand_two(lambda shoe, left, hands: moved(left, hands.player.cards[0], 1))),
    "card removed": ("after", after_hand_two(lambda shoe, left, hands: moved(left, 7, -1))),
    "early shuffle": ("after", after_hand_two(lambda shoe, left, hands: shoe.new(left.number + 1))),
    "late shuffle": ("is_last_hand", lambda honest, shoe, state: state.cards_left <= shoe.cut - 6),
    "false burn": ("draw", false_burn),
}


def main():
    os.environ["DJANGO_SETTINGS_MODULE"] = "ganbate.settings"
    django.setup()
    from casino import forms
    from casino.baccarat.shoe import FreshShoe, RunningShoe
    from casino.baccarat.spots import Spot
    from casino.settlement import paying
    from casino.strategies import forms as auto_forms
    from casino.strategies.plans import Run
    from fairness import seed_pairs, seeds

    def a_cent_more(honest, *args):
        return tuple(wager._replace(payout_cents=wager.payout_cents + 1) for wager in honest(*args))

    def doubled(honest, form):
        return [wager._replace(stake_cents=wager.stake_cents * 2) for wager in honest(form)]

    def late_in_a_run(after=110, **changes):
        def twist(honest, run, *arguments):
            wagers = honest(run, *arguments)
            return [wagers[0]._replace(**changes), *wagers[1:]] if run.deals == after else wagers

        return twist

    cheat_in(Run, "next_wagers", "late stake", late_in_a_run(stake_cents=777))
    cheat_in(Run, "next_wagers", "last stake", late_in_a_run(after=9, stake_cents=777))
    cheat_in(Run, "next_wagers", "late side", late_in_a_run(spot=Spot.PLAYER))
    cheat_in(FreshShoe, "draw", "card", next_suit)
    for cheat, (method, twist) in SHOE_CHEATS.items():
        cheat_in(RunningShoe, method, cheat, twist)
    cheat_in(paying, "pay_wagers", "payout", a_cent_more)
    cheat_in(forms, "read_wagers", "wager", doubled)
    cheat_in(auto_forms, "read_wagers", "wager", doubled)
    cheat_in(
        seed_pairs,
        "_activate",
        "next seed",
        lambda honest, player, _, *rest, **named: honest(player, seeds.new_server_seed(), *rest, **named),
    )
    cheat_in(seed_pairs, "read_client_seed", "client seed", lambda honest, typed: "the house's choice")
    cheat_in_rooms()
    execute_from_command_line(["ganbate", *sys.argv[1:]])


if __name__ == "__main__":
    main()
