"""Rooms through a backup and restore, and through `ganbate retire_seeds`, on a running site."""

import json
import secrets

import pytest

from fairness.stream import commitment
from tests.server.test_backups import rows_in, succeeds
from tests.support.api_player import ApiPlayer, stakes
from tests.support.sites import KINDS, running_site

SEALED = "SELECT seed FROM fairness_sealedroundseed"


class Seat:
    def __init__(self, player, code, name):
        self.player, self.code, self.name = player, code, name
        self.sit()

    def post(self, move, **body):
        return self.player.ask("POST", f"rooms/{self.code}/{move}", body)

    def read(self, path=""):
        return self.player.ask("GET", f"rooms/{self.code}{path}").json()

    def sit(self):
        self.share = secrets.token_hex(32)
        self.post("seat", name=self.name, share_hash=commitment(self.share)).raise_for_status()

    def bet(self, number):
        self.post("wagers", round=number, ready=True, **stakes(banker=100)).raise_for_status()

    def send_share(self, number):
        share, self.share = self.share, secrets.token_hex(32)
        self.post("share", round=number, share=share, next_share_hash=commitment(self.share)).raise_for_status()


def play_round(number, *seats):
    for seat in seats:
        seat.bet(number)
        seat.send_share(number)
    return seats[0].read(f"/rounds/{number}")


@pytest.mark.parametrize("kind", KINDS)
def test_no_seed_or_share_of_a_room_deals_after_it_is_retired(kind, tmp_path):
    backup = tmp_path / "backup"

    def assert_retired(number, seed):
        room, ended = ann.read(), ann.read(f"/rounds/{number}")
        assert (room["seats"], room["round"]["number"], bool(room["seeds_retired_at"])) == ([], number + 1, True)
        assert (ended["server_seed"], ended["winner"]) == (seed, None)
        assert [bet["dropped"] for bet in ended["bets"]] == ["seeds_retired"]
        assert (seed,) not in site.sql(SEALED)
        site.assert_sound()
        ann.sit()
        bob.sit()
        dealt = play_round(number + 1, ann, bob)
        assert dealt["winner"]
        assert dealt["server_seed"] != seed

    with running_site(kind, tmp_path / "site") as site:
        host = ApiPlayer(site.origin)
        code = host.ask("POST", "rooms", {"table": "classic", "betting_seconds": 60}).json()["code"]
        ann, bob = Seat(host, code, "Ann"), Seat(ApiPlayer(site.origin), code, "Bob")
        play_round(0, ann, bob)
        play_round(1, ann)
        succeeds(site.run("backup", backup))
        ((sealed,),), known_share = rows_in(backup, SEALED), bob.share
        assert play_round(1, bob)["server_seed"] == sealed

        assert "Restored 2 deals of 2 players" in succeeds(site.run("restore", backup, "--replace"))
        assert bob.post("seat", name="Bob", share_hash=commitment(known_share)).json()["code"] == "spent_share"
        assert_retired(1, sealed)

        play_round(3, ann)
        ((sealed,),) = site.sql(SEALED)
        assert "Ended the open rounds of 1 room" in succeeds(site.run("retire_seeds"))
        assert_retired(3, sealed)

        ann.post("tournament", hands=5).raise_for_status()
        play_round(5, ann, bob)
        standings = ann.read()["tournament"]
        succeeds(site.run("backup", later := tmp_path / "later"))
        bob.read()  # The backup may have taken long enough for his seat to be away.
        play_round(6, ann, bob)
        succeeds(site.run("restore", later, "--replace"))
        assert ann.read()["tournament"] == standings
        bob.sit()
        ann.sit()
        assert play_round(7, ann, bob)["tournament"]["hand"] == 2

        site.assert_sound()
        export = host.ask("GET", "room-export").content
        assert [json.loads(line).get("nonce") for line in export.splitlines()] == [None, 0, 2, 4, None]
        (tmp_path / "export").write_bytes(export)
        assert succeeds(site.run("verify", tmp_path / "export")).startswith("3 room deals verified.")
