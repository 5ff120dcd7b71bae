"""A first visit, from the first chip to the proof."""

from selenium.webdriver import ActionChains


def shown_hands(tab):
    return [
        [card.get_attribute("data-card") for card in tab.all(f"[data-hand={side}] [data-card]")]
        for side in ("player", "banker")
    ]


def wait_for_beads(tab, count):
    tab.until(lambda: len(tab.all("[data-road=bead_plate] [data-mark]")) == count, f"{count} beads")


def rotate(tab, witnessed):
    """Rotate the pair, and see the witness vouch for its deals."""
    tab.open("/fairness").see("[data-witness=waiting]", f"{witnessed} noted")
    tab.fill("[name=client_seed]", "Żaneta 頑張って")
    tab.press("Rotate and reveal")
    report = tab.see("[data-witness=verified]", f"{witnessed} verified").text
    assert "unwitnessed" not in report
    assert "not chosen in this browser" not in report
    assert not tab.find("#witness-alarm").is_displayed()
    tab.see("[data-client-seed]", "Żaneta 頑張って")


def assert_last_deal_verifies(tab, hands):
    tab.open("/bets").click("[data-deal] a", "Verify")
    tab.see("h1, h2, h3", "The server seed matches")
    assert shown_hands(tab) == hands


def test_a_hand_is_played_and_verified(tab):
    tab.sit(speed="fast").click("[data-spot=banker]")
    tab.click("[data-spot=tie]")
    tab.click("#deal")
    tab.see("[data-verdict]")
    wait_for_beads(tab, 1)
    hands = shown_hands(tab)
    assert min(map(len, hands)) >= 2
    rotate(tab, "1 deal")
    assert_last_deal_verifies(tab, hands)


def peel(tab):
    card = tab.see(".squeeze-card")
    reach = int(card.size["height"] / 2) - 4
    drag = ActionChains(tab.driver, duration=50).move_to_element_with_offset(card, 0, reach).click_and_hold()
    drag.move_by_offset(0, -reach).move_by_offset(0, -reach).release().perform()


def test_a_squeezed_hand_waits_for_the_pointer(tab):
    tab.sit(speed="fast", squeeze=True).click("[data-spot=banker]")
    tab.click("#deal")
    peeled = 0
    while tab.see(".squeeze-card, [data-verdict]").get_attribute("data-verdict") is None:
        assert len(shown_hands(tab)[1]) == peeled
        peel(tab)
        peeled += 1
        tab.see(f"#slot-banker-{peeled - 1} [data-card]")
    hands = shown_hands(tab)
    assert len(hands[1]) == peeled >= 2
    rotate(tab, "1 deal")
    assert_last_deal_verifies(tab, hands)


def test_a_run_is_played_and_verified(tab):
    tab.sit().click("[data-spot=player]")
    tab.press("Auto")
    tab.click("#auto-form label", "Paroli")
    tab.fill("#auto-deals", "12")
    tab.press("Start")
    tab.see("#notice", "every deal was played")
    wait_for_beads(tab, 12)
    hands = shown_hands(tab)
    rotate(tab, "12 deals")
    assert_last_deal_verifies(tab, hands)


def test_a_script_error_would_be_noticed(tab):
    tab.open("/baccarat/rules")
    tab.driver.execute_script("document.head.appendChild(document.createElement('script')).src = '/broken.js'")
    assert "TypeError" in tab.until(tab.take_errors, "a script error")[0]


def test_a_round_in_a_room_is_played_and_proved(tab):
    tab.sit().open("/rooms").press("Make the room")
    tab.fill("#seat-name", "Żaneta")
    tab.press("Take the seat")
    tab.click("#room-sheet [aria-label=Close]")
    tab.click("[data-spot=banker]")
    tab.see(".seat .stake")
    tab.click("#deal")
    tab.see("[data-proof-mark=proved]")
    wait_for_beads(tab, 1)
