"""A room's tournaments under the published rules, written from the rules alone. It imports none of the product."""

from hashlib import sha256

from tests.support.model import SHOE_TABLES, TABLES, Shoe, draw_seven, hands, prices


class ModelRoom:
    def __init__(self):
        self.shoes, self.round = {table: Shoe() for table in SHOE_TABLES}, 0

    def start(self, table, length, seats):
        self.table, self.length, self.played, self.chips = table, length, 0, dict.fromkeys(seats, 10_000_00)

    @property
    def is_over(self):
        return self.played == self.length or not any(self.chips.values())

    def deal(self, server_seed, shares, stakes_by_seat):
        seeds = server_seed, sha256(":".join(shares).encode()).hexdigest(), self.round
        if self.table in self.shoes:
            player, banker, _shoe = self.shoes[self.table].deal(*seeds)
        else:
            player, banker = hands(draw_seven(range(TABLES[self.table][0]), *seeds)[:6])
        for seat, held in self.chips.items():
            stakes = stakes_by_seat.get(seat, {})
            paid = sum(cents * prices(self.table, player, banker)[spot] // 100 for spot, cents in stakes.items())
            staked = sum(stakes.values())
            held += paid - staked
            self.chips[seat] = held - min(held, max(0, 100_00 - staked))
        self.round += 1
        self.played += 1

    def standings(self):
        """Return each seat's chips and place."""
        ranking = sorted(self.chips.values(), reverse=True)
        return {seat: (held, ranking.index(held) + 1) for seat, held in self.chips.items()}
