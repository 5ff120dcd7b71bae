"""Many tabs and retries on one player's shoe. test_crashes.py kills the server while shoes are dealt."""

from concurrent.futures import ThreadPoolExecutor

from tests.support.api_player import ApiPlayer, stakes
from tests.support.browserless import Visitor

TABS, REQUESTS = 8, 24


def test_tabs_and_retries_never_deal_one_card_twice(site):
    visitor = Visitor(site.origin)
    tokens = [visitor.new_token() for _ in range(TABS)]
    player = ApiPlayer(site.origin, tokens[0])

    def tab(number):
        player.use_in_this_thread(tokens[number])
        # Two tabs send each request, so one of them is a retry of a request that may still be under way.
        for request in range(number // 2, REQUESTS, TABS // 2):
            body = {"table": "classic", **stakes(banker=100)} | ({"deals": 10} if request % 3 else {})
            assert player.play_once(body, str(request)).status_code == 201
            if request % 10 == 9 and number % 2:
                assert player.rotate().status_code == 200

    with ThreadPoolExecutor(TABS) as pool:
        list(pool.map(tab, range(TABS)))
    assert player.deal_count == 16 * 10 + 8
    site.assert_sound(player)
