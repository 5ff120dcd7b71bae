"""One player under the published rules, written plainly and from the rules alone. It imports none of the product."""

import hmac
from collections import defaultdict
from datetime import timedelta

# Cards in the shoe; then what a pair, either pair and a perfect pair return, in hundredths.
TABLES = {"single-deck": (52, 1683, 867, 2550), "eight-deck": (416, 1200, 600, 2600)}
SHOE_TABLES = ("classic", "no-commission", "dragon-panda")
TABLES |= dict.fromkeys(SHOE_TABLES, TABLES["eight-deck"])
SIDE_SPOTS = {
    table: ["tie", "player_pair", "banker_pair", *own.split()]
    for table, own in (
        dict.fromkeys(TABLES, "either_pair perfect_pair player_bonus banker_bonus")
        | {"no-commission": "lucky_six small_six big_six lucky_seven"}
        | {"dragon-panda": "dragon_seven panda_eight small big"}
    ).items()
}
BANKER_DRAWS_ON = {3: "012345679", 4: "234567", 5: "4567", 6: "67", 7: ""}
BONUS = {9: 3100, 8: 1100, 7: 700, 6: 500, 5: 300, 4: 200}


def points(cards):
    return sum([2, 3, 4, 5, 6, 7, 8, 9, 0, 0, 0, 0, 1][card % 13] for card in cards) % 10


def draw_seven(pile, server_seed, client_seed, nonce):
    block = hmac.digest(server_seed.encode(), f"{client_seed}:{nonce}:0".encode(), "sha256")
    shoe, cards = list(pile), []
    for start in range(0, 28, 4):
        index = int.from_bytes(block[start : start + 4]) * len(shoe) >> 32
        cards.append(shoe[index] % 52)
        shoe[index] = shoe[-1]
        shoe.pop()
    return cards


class Shoe:
    def __init__(self, number=1):
        self.number, self.hand, self.unseen, self.left = number, 1, [8] * 52, 416

    def deal(self, *seeds):
        """Return the hands, and the state that their deal records."""
        pile = [card for copy in range(1, 9) for card in range(52) if self.unseen[card] >= copy]
        *cards, seventh = draw_seven(pile, *seeds)
        (player, banker), burn = hands(cards), [seventh] * (self.hand == 1)
        state = {"number": self.number, "hand": self.hand, "unseen": "".join(map(str, self.unseen))}
        state |= {"cards_left": self.left, "burn_card": seventh if burn else None}
        if self.left <= 16:
            self.__init__(self.number + 1)
        else:
            for card in player + banker + burn:
                self.unseen[card] -= 1
            self.hand += 1
            self.left -= len(player + banker) + (1 + (points(burn) or 10) if burn else 0)
        return player, banker, state


def hands(cards):
    player, banker = cards[0:4:2], cards[1:4:2]
    if max(points(player), points(banker)) >= 8:
        return player, banker
    if points(player) > 5:
        return player, banker + cards[5:] * (points(banker) <= 5)
    draws = str(points(cards[4:5])) in BANKER_DRAWS_ON.get(points(banker), "0123456789")
    return [*player, cards[4]], banker + cards[5:] * draws


def prices(table, player, banker):
    _, pair, either, perfect = TABLES[table]
    lead, natural = points(player) - points(banker), max(points(player[:2]), points(banker[:2])) >= 8
    paired = [hand[0] % 13 == hand[1] % 13 for hand in (player, banker)]
    kind = (lambda card: card) if table != "single-deck" else (lambda card: (card % 13, 13 <= card < 39))

    def bonus(margin):
        return (200 if margin > 0 else 100 * (margin == 0)) if natural else BONUS.get(margin, 0)

    # The winner's points and count of cards.
    player_won = (points(player), len(player)) if lead > 0 else None
    banker_won = (points(banker), len(banker)) if lead < 0 else None
    on_banker = {
        "no-commission": 150 if points(banker) == 6 else 200,
        "dragon-panda": 100 if banker_won == (7, 3) else 200,
    }.get(table, 195)
    return {
        "player": 200 if lead > 0 else 100 * (lead == 0),
        "banker": on_banker if lead < 0 else 100 * (lead == 0),
        "tie": 900 * (lead == 0),
        "player_pair": pair * paired[0],
        "banker_pair": pair * paired[1],
        "either_pair": either * any(paired),
        "perfect_pair": perfect * any(kind(hand[0]) == kind(hand[1]) for hand in (player, banker)),
        "player_bonus": bonus(lead),
        "banker_bonus": bonus(-lead),
        "lucky_six": {(6, 2): 1300, (6, 3): 2100}.get(banker_won, 0),
        "small_six": 2300 * (banker_won == (6, 2)),
        "big_six": 5100 * (banker_won == (6, 3)),
        "lucky_seven": {(7, 2): 700, (7, 3): 1600}.get(player_won, 0),
        "dragon_seven": 4100 * (banker_won == (7, 3)),
        "panda_eight": 2600 * (player_won == (8, 3)),
        "small": 250 * (len(player + banker) == 4),
        "big": 154 * (len(player + banker) > 4),
    }


class Model:
    def __init__(self, now):
        self.now, self.balance, self.break_until = now, 10_000_00, now
        self.days = defaultdict(lambda: {"wagers": 0, "loss": 0, "rebated": 0})
        self.limits, self.raises = {"wagers": None, "loss": None}, {}
        self.shoes = {table: Shoe() for table in SHOE_TABLES}

    @property
    def today(self):
        return self.days[self.now.date()]

    def pass_time_to(self, now):
        self.now = now
        for kind, (cents, due) in list(self.raises.items()):
            if due <= now:
                self.limits[kind] = cents
                del self.raises[kind]

    def rotate(self, server_seed, client_seed):
        self.seeds, self.nonce = (server_seed, client_seed), 0

    def set_limit(self, kind, cents):
        if self.limits[kind] is None or (cents is not None and cents <= self.limits[kind]):
            self.limits[kind] = cents
            self.raises.pop(kind, None)
        elif kind not in self.raises or self.raises[kind][0] != cents:
            self.raises[kind] = cents, self.now + timedelta(hours=24)

    def take_a_day_off(self):
        self.break_until = self.now + timedelta(days=1)

    def top_up(self):
        if self.now < self.break_until:
            return "on_break"
        if self.balance >= 1_000_00:
            return "top_up_not_needed"
        self.balance = 10_000_00
        return None

    def refusal(self, stake):
        if self.now < self.break_until:
            return "on_break"
        if stake > self.balance:
            return "insufficient_coins"
        for kind, code in (("wagers", "wager_limit"), ("loss", "loss_limit")):
            if self.limits[kind] is not None and self.today[kind] + stake > self.limits[kind]:
                return code
        return None

    def deal(self, table, stakes):
        """A refusal's code, or what the deal must show."""
        stake = sum(stakes.values())
        if code := self.refusal(stake):
            return code
        if table in self.shoes:
            player, banker, shoe = self.shoes[table].deal(*self.seeds, self.nonce)
        else:
            (player, banker), shoe = hands(draw_seven(range(TABLES[table][0]), *self.seeds, self.nonce)[:6]), None
        paid = [cents * prices(table, player, banker)[spot] // 100 for spot, cents in stakes.items()]
        rebated = not shoe and stake <= 1_000_00 and self.today["rebated"] + stake <= 50_000_00
        payout = sum(paid) * 100 // 99 if rebated else sum(paid)
        self.nonce += 1
        self.balance += payout - stake
        self.today["wagers"] += stake
        self.today["loss"] += stake - payout
        self.today["rebated"] += stake * rebated
        return {
            "nonce": self.nonce - 1,
            "cards": [player, banker],
            "shoe": shoe,
            "paid": paid,
            "rebated": rebated,
            "payout_cents": payout,
            "balance_cents": self.balance,
        }

    def run(self, table, stakes, count, *, martingale, stop_loss):
        """A refusal's code, or the deals and why they stopped."""
        deals, start, factor = [], self.balance, 1
        while len(deals) < count:
            scaled = {spot: cents * factor for spot, cents in stakes.items()}
            stake = sum(scaled.values())
            if stop_loss is not None and start - self.balance + stake > stop_loss:
                return deals, "stop_loss"
            if max(scaled.values()) > 100_000_00:
                return deals, "table_maximum"
            if stake > self.balance:
                return (deals, "insufficient_coins") if deals else "insufficient_coins"
            if isinstance(deal := self.deal(table, scaled), str):
                return (deals, "play_limit") if deals else deal
            deals.append(deal)
            if martingale and sum(deal["paid"]) != stake:
                factor = 1 if sum(deal["paid"]) > stake else factor * 2
        return deals, "completed"
