"""The set phrases of a room: reactions, and the reasons for which wagers were not played."""

from ganbate.i18n.words import gettext, gettext_noop

REACTIONS = {
    # Translators: A cheer that one player sends to the others, from the Japanese がんばって.
    "ganbate": gettext_noop("Ganbate!"),
    "luck": gettext_noop("Good luck!"),
    "nice": gettext_noop("Nice one!"),
    "close": gettext_noop("So close!"),
    "ouch": gettext_noop("Ouch!"),
    "thanks": gettext_noop("Thanks!"),
}

# These say why a seat's wagers were dropped. Those about a wallet or an account are shown only to its player.
DROPPED = {
    "left_out": gettext_noop("The wagers were not played, because the seat was away when the round was dealt."),
    "left": gettext_noop("The wagers were not played, because the seat was given up."),
    "removed": gettext_noop("The wagers were not played, because the host removed the seat."),
    "room_closed": gettext_noop("The wagers were not played, because the room was closed."),
    "table_closed": gettext_noop("The wagers were not played, because the staff closed the table."),
    "seeds_retired": gettext_noop("The wagers were not played, because the site reset its shuffles."),
    "insufficient_coins": gettext_noop("Your wagers were not played, because you no longer had the Coins for them."),
    "wager_limit": gettext_noop(
        "Your wagers were not played, because they would have passed your daily limit on wagers."
    ),
    "loss_limit": gettext_noop("Your wagers were not played, because they could have passed your daily limit on loss."),
    "on_break": gettext_noop("Your wagers were not played, because you are on a break."),
    "suspended": gettext_noop("Your wagers were not played, because the staff suspended this account."),
}
NOT_PLAYED = gettext_noop("The wagers were not played.")
LINK_GONE = gettext_noop("This room’s link has been replaced, or the room is gone. Ask its host for the new link.")
NO_ROOM_TO_WATCH = gettext_noop(
    "This room has as many watchers as it can take. The page joins in when one of them goes."
)


def why_dropped(reason: str) -> str:
    return gettext(DROPPED.get(reason, NOT_PLAYED))
