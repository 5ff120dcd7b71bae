"""The tournaments of a simulated life. A friend hosts them, so that they go on while the player is on a break."""

from datetime import timedelta
from hashlib import sha256

from tests.support.api_player import ApiPlayer, stakes
from tests.support.model import SIDE_SPOTS, TABLES
from tests.support.model_tournament import ModelRoom

# A room that is older than this is left alone, because the site may be about to purge it.
ROOM_KEPT = timedelta(days=20)


class Party:
    def __init__(self, life):
        self.life, self.chance, self.host, self.made_at = life, life.chance, None, None

    def ask(self, player, path="", body=None, method=None):
        answer = player.ask(method or ("POST" if body else "GET"), f"rooms/{self.code}{path}", body)
        assert answer.ok, (self.life.step, answer.text)
        return answer.json()

    def new_share_hash(self, seat):
        self.shares[seat] = self.chance.randbytes(32).hex()
        return sha256(self.shares[seat].encode()).hexdigest()

    def gather(self):
        """Return the players who can take part, by seat."""
        model = self.life.model
        if not self.made_at or model.now - self.made_at > ROOM_KEPT:
            self.host, self.made_at = ApiPlayer(self.life.site.origin), model.now
            self.code, self.room, self.shares = self.host.ask("POST", "rooms", {}).json()["code"], ModelRoom(), {}
        players = {1: self.host} | ({} if model.now < model.break_until else {2: self.life.player})
        for seat, player in players.items():
            self.ask(player, "/seat", {"name": f"Seat {seat}", "share_hash": self.new_share_hash(seat)})
        return players

    def play(self):
        players, table, length = self.gather(), self.chance.choice(list(TABLES)), self.chance.choice([5, 6])
        self.ask(self.host, "/tournament", {"hands": length, "table": table})
        room = self.room
        room.start(table, length, players)
        while not room.is_over:
            self.play_hand({seat: player for seat, player in players.items() if room.chips[seat]})
            told = self.ask(self.host)["tournament"]
            standings = {each["seat"]: (each["chips_cents"], each["place"]) for each in told["standings"]}
            assert (standings, told["state"] == "finished") == (room.standings(), room.is_over), self.life.step
            if not room.is_over and self.chance.random() < 0.05:
                assert self.ask(self.host, "/tournament", method="DELETE")["tournament"]["ended_early"]
                room.round += 1
                break
        self.life.met["tournament"] += 1

    def play_hand(self, players):
        room, layouts = self.room, {}
        for seat, player in players.items():
            held = min(room.chips[seat], 100_000_00)
            cents = min(held, self.chance.choice([1, 33_33, 100_00, 2_500_01, 2_500_01, held]))
            spot = self.chance.choice(["player", "banker", self.chance.choice(SIDE_SPOTS[room.table])])
            # The first seat must bet, to start the clock. Another may sit the hand out.
            layouts[seat] = {} if layouts and self.chance.random() < 0.2 else {spot: cents}
            bets = self.ask(player, "/wagers", {"round": room.round, "ready": True, **stakes(**layouts[seat])})
            seen = [bet["seat"] for bet in bets["round"]["bets"] if bet["wagers"]]
            is_secret = room.played + 1 == room.length
            assert seen == [each for each in layouts if layouts[each] and (each == seat or not is_secret)]
        shares = [self.shares[seat] for seat in players]
        for seat, player in players.items():
            share = self.shares[seat]
            self.ask(
                player, "/share", {"round": room.round, "share": share, "next_share_hash": self.new_share_hash(seat)}
            )
        room.deal(self.ask(self.host, f"/rounds/{room.round}")["server_seed"], shares, layouts)
