"""A short Python program that deals one deal again with the standard library alone, for a reader to paste and run."""

from casino.baccarat.cards import DECK_SIZE
from casino.proof.story.facts import Facts

# Python's prompt needs the blank line after each block, and after the last line, in order to run a paste.
_WORKING = """\
mixed = hmac.digest(house_secret.encode(), f"{your_secret}:{deal_number}:0".encode(), "sha256")
shoe = [card for copy in range(1, 9) for card in range(52) if int(copies_of[card]) >= copy]
cards = []
for i in range(6):
    place = int.from_bytes(mixed[4 * i : 4 * i + 4], "big") * len(shoe) >> 32
    cards.append(shoe[place])
    shoe[place] = shoe[-1]
    del shoe[-1]

points = lambda hand: sum([2, 3, 4, 5, 6, 7, 8, 9, 0, 0, 0, 0, 1][card % 13] for card in hand) % 10
player, banker = cards[0:4:2], cards[1:4:2]
natural = max(points(player), points(banker)) >= 8
player += [cards[4]] if not natural and points(player) <= 5 else []
limit = [3, 3, 4, 4, 5, 5, 6, 6, 2, 3][points(player[2:])] if player[2:] else 5
banker += [cards[5]] if not natural and points(banker) <= limit else []
name = lambda card: "2 3 4 5 6 7 8 9 10 J Q K A".split()[card % 13] + "♠♥♦♣"[card // 13]
print(hashlib.sha256(house_secret.encode()).hexdigest())
print("Player", *map(name, player), "/ Banker", *map(name, banker))
"""


def python_check(facts: Facts) -> str:
    """Write the program for a revealed deal. `!a` quotes a client seed, so that no character in it can act as code."""
    your_secret = f"your_secret = {facts.client_seed!a}"
    if facts.shares:
        shares = "".join(f"    {share!a},\n" for share in facts.shares)
        mixing = 'your_secret = hashlib.sha256(":".join(players_secrets).encode()).hexdigest()'
        your_secret = f"players_secrets = [\n{shares}]\n{mixing}"
    copies = facts.unseen or str(facts.table.shoe.decks) * DECK_SIZE
    values = [
        f"house_secret = {facts.server_seed!a}",
        your_secret,
        f"deal_number = {facts.nonce}",
        f"copies_of = {copies!a}",
    ]
    return "\n".join(["import hashlib, hmac", "", *values, "", _WORKING])
