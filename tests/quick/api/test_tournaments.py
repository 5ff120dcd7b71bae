"""A seeded night in a room, played through the API and held to a model that is written from the rules alone."""

import random
from collections import Counter
from datetime import timedelta
from hashlib import sha256

import pytest
from django.utils import timezone

from casino.models import Deal, Member
from casino.operations.audit.players import audit_database
from casino.rooms.hosting import remove_seat
from casino.settlement.new_players import set_up_player
from ganbate.accounts.models import STARTING_CENTS, Player, Wallet
from ganbate.accounts.tokens import create_token
from tests.quick.api.conftest import Api
from tests.support.accounts import delete_player
from tests.support.model import SIDE_SPOTS, TABLES
from tests.support.model_tournament import ModelRoom
from tests.support.rooms import fall_silent, wind_clock_down

pytestmark = [pytest.mark.django_db, pytest.mark.sqlite_only]

# Each of these keeps a guest from playing for the rest of the night.
FATES = ("on a break", "suspended", "removed", "deleted")


class Guest:
    def __init__(self):
        self.player, self.seat, self.fate = set_up_player(), None, None
        self.api = Api(headers={"Authorization": f"Bearer {create_token(player=self.player, label='tests')}"})


class Night:
    def __init__(self, chance):
        self.chance, self.model, self.met = chance, ModelRoom(), Counter()
        self.host, *self.others = (Guest() for _ in range(6))
        self.url = f"/api/rooms/{self.host.api.post('/api/rooms', {}).json()['code']}"
        self.room, self.fates = Member.objects.get().room, list(FATES)
        for guest in self.able:
            self.sit(guest)

    @property
    def able(self):
        return [guest for guest in (self.host, *self.others) if not guest.fate]

    def post(self, guest, path, status=200, **body):
        answer = guest.api.post(self.url + path, body)
        assert answer.status_code == status, answer.text
        return answer.json()

    def commit(self, guest):
        guest.share = self.chance.randbytes(32).hex()
        return sha256(guest.share.encode()).hexdigest()

    def sit(self, guest):
        guest.seat = self.post(guest, "/seat", name=f"Guest {guest.player.pk}", share_hash=self.commit(guest))[
            "my_seat"
        ]

    def bet(self, guest, stakes, status=200):
        wagers = [{"spot": spot, "stake_cents": cents} for spot, cents in stakes.items()]
        return self.post(guest, "/wagers", status, round=self.model.round, wagers=wagers, ready=True)

    def play_tournament(self):
        model, table = self.model, self.chance.choice(list(TABLES))
        self.post(self.able[-1], "/tournament", 403, hands=5)
        self.post(self.host, "/tournament", hands=5, table=table)
        self.post(self.host, "/tournament", 409, hands=5)
        model.start(table, 5, [guest.seat for guest in self.able])
        entrants, is_cut_short = self.able, False
        self.others.append(latecomer := Guest())
        self.sit(latecomer)
        while not (model.is_over or is_cut_short):
            self.bet(latecomer, {"tie": 100}, 409)
            self.meet_a_fate(entrants[1:])
            playing = [guest for guest in entrants if not guest.fate and model.chips[guest.seat]]
            for guest in entrants:
                if not (guest.fate or model.chips[guest.seat]):
                    self.met[self.bet(guest, {"tie": 1}, 409)["code"]] += 1
            if is_cut_short := not playing or self.chance.random() < 0.08:
                self.host.api.delete(f"{self.url}/tournament")
                model.round += 1
            else:
                self.play_round(playing, watcher=latecomer)
            told = self.host.api.get(self.url).json()["tournament"]
            assert {each["seat"]: (each["chips_cents"], each["place"]) for each in told["standings"]} == (
                model.standings()
            )
            assert (told["played"], told["state"] == "finished") == (model.played, model.is_over or is_cut_short)
        self.met["cut short" if is_cut_short else "played out"] += 1

    def meet_a_fate(self, guests):
        guests = [guest for guest in guests if not guest.fate]
        if not (guests and self.fates and self.chance.random() < 0.4):
            return
        guest = self.chance.choice(guests)
        guest.fate, player = self.fates.pop(), guest.player
        if guest.fate == "on a break":
            Wallet.objects.filter(player=player).update(break_until=timezone.now() + timedelta(days=1))
        elif guest.fate == "suspended":
            Player.objects.filter(pk=player.pk).update(is_suspended=True)
        elif guest.fate == "removed":
            remove_seat(player=self.host.player, room_pk=self.room.pk, member_pk=player.memberships.get().pk)
        else:
            delete_player(player=player)
        if self.model.chips[guest.seat]:
            self.bet(guest, {"tie": 100}, 401 if guest.fate == "deleted" else 403)
        self.met[guest.fate] += 1

    def stakes_of(self, guest):
        held = min(self.model.chips[guest.seat], 100_000_00)
        cents = min(held, self.chance.choice([1, 99_99, 100_00, 1_234_57, held]))
        return {self.chance.choice(["player", "banker", self.chance.choice(SIDE_SPOTS[self.model.table])]): cents}

    def play_round(self, playing, watcher):
        model, chance = self.model, self.chance
        present = [guest for guest in playing if chance.random() < 0.85] or playing
        Member.objects.update(heard_at=timezone.now())
        for guest in {self.host, *self.others} - set(present):
            fall_silent(guest.player)
        stakes = {
            guest.seat: self.stakes_of(guest) for guest in present if guest is present[0] or chance.random() < 0.8
        }
        for guest in present:
            self.bet(guest, stakes.get(guest.seat, {}))
        is_secret = model.played + 1 == model.length
        assert self.wagers_seen_by(watcher) == ({} if is_secret else stakes)

        has_lost_wifi = chance.random() < (0.5 if is_secret else 0.1)
        shares = {guest.seat: guest.share for guest in present if not has_lost_wifi and chance.random() < 0.85}
        for guest in present:
            if guest.seat in shares:
                self.post(guest, "/share", round=model.round, share=guest.share, next_share_hash=self.commit(guest))
        if left_out := [guest for guest in present if guest.seat not in shares]:
            wind_clock_down(self.room)
        dealt = watcher.api.get(f"{self.url}/rounds/{model.round}").json()
        assert [entry["seat"] for entry in dealt["roster"]] == sorted(guest.seat for guest in present)
        assert self.wagers_seen_by(watcher) == ({} if is_secret and not shares else stakes)
        if shares:
            played = {seat: stakes.get(seat, {}) for seat in shares}
            model.deal(dealt["server_seed"], [shares[seat] for seat in sorted(shares)], played)
        else:
            model.round += 1
        for guest in left_out:
            self.sit(guest)
        self.met.update({"away": present != playing, "left out": bool(left_out and shares)})
        self.met["secret with no cards"] += is_secret and not shares

    def wagers_seen_by(self, guest):
        bets = guest.api.get(f"{self.url}/rounds/{self.model.round}").json()["bets"]
        told = {bet["seat"]: {each["spot"]: each["stake_cents"] for each in bet["wagers"]} for bet in bets}
        return {seat: stakes for seat, stakes in told.items() if stakes}


def test_a_night_of_mishaps_follows_the_rules_and_moves_no_coins(monkeypatch, time_machine):
    time_machine.move_to(timezone.now(), tick=False)
    chance = random.Random(0)
    monkeypatch.setattr("casino.rooms.rounds.new_server_seed", lambda: chance.randbytes(32).hex())
    night = Night(chance)
    for _ in range(3):
        night.play_tournament()
    mishaps = {"away", "left out", "out_of_chips", "secret with no cards", "cut short", "played out", *FATES}
    assert set(+night.met) == mishaps
    assert (set(Wallet.objects.values_list("balance_cents", flat=True)), Deal.objects.count()) == ({STARTING_CENTS}, 0)
    findings = []
    audit_database(findings.append)
    assert findings == []
