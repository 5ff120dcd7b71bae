"""Whatever happens as a room's round closes, it settles once or not at all. The tests share their servers."""

import signal
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from datetime import UTC, datetime, timedelta

import pytest
import requests

from tests.support.api_player import ApiPlayer, as_exported, stakes
from tests.support.browserless import Visitor
from tests.support.daemons import PostgreSQL, Redis
from tests.support.programs import eventually
from tests.support.room_players import program_of, room_page, seats_in_a_new_room
from tests.support.sites import HOOKS, Site

on_postgresql = pytest.mark.parametrize("kind", ["postgresql"])


@pytest.fixture(scope="module")
def sqlite_workers(tmp_path_factory):
    orders = tmp_path_factory.mktemp("orders")
    with Site(tmp_path_factory.mktemp("one"), PYTHONPATH=HOOKS, GANBATE_TEST_ROOMS=orders) as site:
        yield site, site


@pytest.fixture(scope="module")
def postgresql_workers(tmp_path_factory):
    """Each worker has a port of its own, so that a test can choose between them."""
    orders = tmp_path_factory.mktemp("orders")
    with (
        PostgreSQL(migrated=True) as database,
        Redis() as redis,
        Site(tmp_path_factory.mktemp("one"), database, redis, PYTHONPATH=HOOKS, GANBATE_TEST_ROOMS=orders) as site,
        site.another_machine(tmp_path_factory.mktemp("other")) as other,
    ):
        yield site, other


@pytest.fixture
def workers(kind, request):
    return request.getfixturevalue(f"{kind}_workers")


@pytest.fixture
def site(workers):
    return workers[0]


@pytest.fixture
def orders(site):
    """The folder whose files steer the workers, as `steer_rooms` in the hooks says."""
    folder = site.variables["GANBATE_TEST_ROOMS"]
    for stale in folder.iterdir():
        stale.unlink()
    return folder


@pytest.fixture
def pool():
    with ThreadPoolExecutor(4) as threads:
        yield threads


@pytest.fixture
def players(workers):
    """A player on each worker."""
    return [ApiPlayer(worker.origin) for worker in workers]


@contextmanager
def order(orders, name):
    (orders / name).touch()
    try:
        yield
    finally:
        (orders / name).unlink()


@contextmanager
def holding(site, rows):
    """Keep the workers waiting for these rows, or on SQLite for the database."""
    with site.connect() as connection:
        connection.execute("BEGIN" if site.database else "BEGIN IMMEDIATE")
        if site.database:
            connection.execute(f"SELECT 1 FROM {rows} FOR UPDATE")
        yield connection
        connection.execute("COMMIT")


def until_waiting(site, requests_held):
    """Wait until so many requests are held up by a lock. Only PostgreSQL tells."""
    if site.database:
        eventually(lambda: len(site.sql("SELECT 1 FROM pg_locks WHERE NOT granted")) >= requests_held)


def in_room_of(seat):
    return f"room_id = (SELECT id FROM casino_room WHERE code = '{seat.code}')"


def clock_set(seat, seconds_left=-1):
    """Return the statement that moves the close of a room's open round."""
    closes_at = f"{datetime.now(UTC) + timedelta(seconds=seconds_left):%Y-%m-%d %H:%M:%S.%f}+00:00"
    return f"UPDATE casino_round SET closes_at = '{closes_at}' WHERE dealt_at IS NULL AND {in_room_of(seat)}"


def stored_deals(site, seat):
    """Count a room's deals in the database, because asking a worker would deal a round that is due."""
    rounds = f"SELECT id FROM casino_round WHERE {in_room_of(seat)}"
    return len(site.sql(f"SELECT 1 FROM casino_deal WHERE round_id IN ({rounds})"))


def betting_room(*players, **cents_by_spot):
    seats = seats_in_a_new_room(*players)
    for seat in seats:
        seat.join_in(**cents_by_spot)
    return seats


def assert_settled_once(site, *rooms):
    """Each room's first round has been dealt, and has paid each of these seats once."""
    for seats in rooms:
        assert seats[0].ask().json()["round"]["number"] == 1
        dealt = seats[0].ask(path="/rounds/0").json()
        wagers = {bet["seat"]: bet["wagers"] for bet in dealt["bets"]}
        for seat in seats:
            paid = [deal["wagers"] for deal in seat.deals() if deal["server_seed"] == dealt["server_seed"]]
            assert paid == [wagers[seat.seat]]
        assert stored_deals(site, seats[0]) == len(seats)
    site.assert_sound()


def test_a_kill_between_two_seats_pays_neither_and_the_restart_pays_both(site, orders, pool):
    seats = betting_room(ApiPlayer(site.origin), ApiPlayer(site.origin))
    commitment = seats[0].ask().json()["round"]["server_seed_hash"]
    with order(orders, "pause"):
        site.sql(clock_set(seats[0]))
        closing = pool.submit(seats[0].ask)
        eventually((orders / "paused").exists)
        site.stop(signal.SIGKILL)
        left_by_the_kill = stored_deals(site, seats[0])
    with suppress(requests.ConnectionError):
        closing.result()
    site.start()
    assert left_by_the_kill == 0
    eventually(lambda: stored_deals(site, seats[0]))  # Nobody has to ask.
    assert seats[0].ask(path="/rounds/0").json()["server_seed_hash"] == commitment
    assert_settled_once(site, seats)


def test_a_tournament_killed_in_its_secret_hand_goes_on_where_it_was(site):
    host, guest = seats_in_a_new_room(ApiPlayer(site.origin), ApiPlayer(site.origin))
    host.ask("POST", "/tournament", {"hands": 5, "table": "classic"}).raise_for_status()
    for number in range(4):
        host.join_in(number=number, ready=True)
        guest.join_in(number=number, ready=True, tie=200_00)
    host.join_in(number=4, ready=True, player=4321_87)
    site.sql(clock_set(host, seconds_left=110))
    before = host.ask().json()
    site.stop(signal.SIGKILL)
    site.start()
    after = host.ask().json()
    assert (after["tournament"], after["round"]) == (before["tournament"], before["round"])
    with room_page(Visitor(site.origin), host.code) as page:
        assert [bet["wagers"] for bet in page.room["round"]["bets"]] == [[]]
        guest.join_in(number=4, ready=True)
        page.until(lambda room: room["tournament"]["state"] == "finished")
    assert page.endings[0]["round"]["bets"][0]["wagers"][0]["stake_cents"] == 4321_87
    assert stored_deals(site, host) == 0
    site.assert_sound()


def close_from_both(site, orders, pool, seats):
    """Have both seats find the round due before either has dealt it. Return the statuses of their answers."""
    with order(orders, "pause"):
        site.sql(clock_set(seats[0]))
        closers = [pool.submit(seat.ask) for seat in seats]
        eventually(lambda: (orders / "paused").exists() and len(list(orders.glob("closer-*"))) >= 2)
        until_waiting(site, 1)
    return [closer.result().status_code for closer in closers]


def test_two_workers_close_one_round(site, orders, pool, players):
    seats = betting_room(*players)
    assert close_from_both(site, orders, pool, seats) == [200, 200]
    assert_settled_once(site, seats)


@on_postgresql
def test_the_same_fails_with_the_rooms_lock_taken_out(site, orders, pool, players):
    """Both workers deal. The second then finds the seed gone, so even without the lock nobody is paid twice."""
    seats = betting_room(*players)
    with order(orders, "unlocked"):
        assert 500 in close_from_both(site, orders, pool, seats)
    assert_settled_once(site, seats)


def test_a_wager_at_the_deadline_is_played_if_and_only_if_it_is_acknowledged(site, pool, players):
    def raise_until_refused(seat):
        acknowledged_cents = 1000
        while (answer := seat.try_to_bet(banker=acknowledged_cents + 1)).ok:
            acknowledged_cents += 1
        return answer.json()["code"], acknowledged_cents

    hurried, held_up = betting_room(*players), betting_room(*players)
    site.sql(clock_set(hurried[0], seconds_left=1))
    outcomes = list(pool.map(raise_until_refused, hurried))
    assert outcomes == [("round_over", seat.deals()[0]["stake_cents"]) for seat in hurried]

    # This wager is sent in time, and the clock runs out while it waits for the room.
    with holding(site, f"casino_room WHERE code = '{held_up[0].code}'") as connection:
        late = pool.submit(held_up[0].try_to_bet, banker=2000)
        until_waiting(site, 1)
        connection.execute(clock_set(held_up[0]))
    assert (late.result().json()["code"], held_up[0].deals()[0]["stake_cents"]) == ("round_over", 1000)
    assert_settled_once(site, hurried, held_up)


def test_a_page_alone_has_a_round_dealt_once_the_wait_for_shares_is_over(site, players):
    sharing, _ = seats_in_a_new_room(*players)
    sharing.join_in()
    site.sql(clock_set(sharing, seconds_left=0))
    with room_page(Visitor(site.origin), sharing.code) as page:
        room = page.until(lambda room: room["last_dealt"] == 0)
    assert [(seat["seat"], seat["away"]) for seat in room["seats"]][1] == (2, True)
    assert_settled_once(site, [sharing])


def test_the_last_coins_are_staked_in_one_place_of_three(workers, site, pool):
    all_in = {"tie": 10_000_00}

    def race():
        """Return the player's seats and the solo table's answer, unless a Tie has paid for more."""
        visitor = Visitor(site.origin)
        here, solo = program_of(visitor), program_of(visitor)
        there = ApiPlayer(workers[1].origin, visitor.new_token())
        seats = [betting_room(player, **all_in)[0] for player in (here, there)]
        for seat in seats:
            site.sql(clock_set(seat))
        with holding(site, "accounts_wallet"):
            closers = [pool.submit(seat.ask) for seat in seats]
            dealing = pool.submit(solo.play, stakes(**all_in))
            until_waiting(site, 3)
        assert [closer.result().status_code for closer in closers] == [200, 200]
        deals = here.ask("GET", "bets").json()["deals"] + seats[0].deals()
        return not any(deal["winner"] == "tie" for deal in deals) and (seats, dealing.result().json(), deals)

    seats, solo_answer, deals = eventually(race)
    reasons = [solo_answer.get("code"), *(seat.ask(path="/rounds/0").json()["bets"][0]["dropped"] for seat in seats)]
    assert ([deal["balance_cents"] for deal in deals], reasons.count("insufficient_coins")) == ([0], 2)
    site.assert_sound()


def test_two_rooms_close_together_with_their_seats_in_opposite_order(site, pool, players):
    rooms = betting_room(*players), betting_room(*reversed(players))
    for seats in rooms:
        site.sql(clock_set(seats[0]))
    with holding(site, "accounts_wallet"):
        closers = [pool.submit(seats[0].ask) for seats in rooms]
        until_waiting(site, 2)
    assert [closer.result().status_code for closer in closers] == [200, 200]
    assert_settled_once(site, *rooms)


def test_players_are_deleted_while_betting_and_as_the_round_is_paid(workers, site, orders, pool):
    early, late = Visitor(workers[1].origin), Visitor(workers[1].origin)
    staying, *leaving = betting_room(ApiPlayer(site.origin), program_of(early), program_of(late))
    assert early.post("/account/delete", understood="on").ok
    assert [bet["seat"] for bet in staying.ask().json()["round"]["bets"]] == [1, 3]
    with order(orders, "pause"):
        site.sql(clock_set(staying))
        closing = pool.submit(staying.ask)
        eventually((orders / "paused").exists)
        deleting = pool.submit(late.post, "/account/delete", understood="on")
        until_waiting(site, 1)
    assert (closing.result().status_code, deleting.result().status_code) == (200, 200)
    assert [seat.ask().status_code for seat in leaving] == [401, 401]
    assert [seat["name"] for seat in staying.ask().json()["seats"]] == [staying.name]
    # Their shares stay in, so the round is still proved.
    assert [bool(entry["share"]) for entry in staying.deals()[0]["roster"]] == [True] * 3
    assert_settled_once(site, [staying])


@on_postgresql
def test_without_redis_a_round_settles_and_the_other_workers_pages_catch_up(workers, site):
    seats = seats_in_a_new_room(ApiPlayer(site.origin), ApiPlayer(site.origin))
    with room_page(Visitor(workers[1].origin), seats[0].code) as page:
        with ExitStack() as outage:
            site.redis.stop()
            outage.callback(site.redis.start)
            seats[0].join_in(ready=True)
            page.until(lambda room: room["round"]["state"] == "betting")
            seats[1].join_in(ready=True)
            page.until(lambda room: room["last_dealt"] == 0)
        assert [ending["round"] for ending in page.endings] == [as_exported(seats[0].ask(path="/rounds/0").json())]
        eventually(lambda: "Redis is back" in workers[1].output())
        seats[1].ask("DELETE", "/seat")
        page.until(lambda room: len(room["seats"]) == 1)
    assert_settled_once(site, seats)
