from tests.support.expectations import expect
from tests.support.table import Table


def test_player_and_banker_clear_each_other(table):
    table.sit()
    for spot in ("player", "player", "tie"):
        table.spot(spot).click()
    expect(table.spot("player")).to_contain_text("200.00")
    table.spot("banker").click()
    assert table.stakes() == {"banker": 10000, "tie": 10000}
    table.spot("player").click()
    assert table.stakes() == {"player": 10000, "tie": 10000}


def test_the_buttons_change_the_felt(table):
    table.sit().spot("tie").click()
    for name, cents in (("Double", 20000), ("Half", 10000), ("Half", 5000), ("Undo", 10000)):
        table.button(name).click()
        assert table.stakes() == {"tie": cents}
    table.chip("25").click()
    table.spot("tie").click(button="right")
    table.button("Take off").click()
    table.spot("tie").click()
    assert table.stakes() == {"tie": 5000}
    table.play()
    table.button("Clear").click()
    expect(table.deal_button).to_be_disabled()
    table.button("Rebet").click()
    assert table.stakes() == {"tie": 5000}


def test_chips_that_cannot_be_afforded_are_disabled(table):
    table.sit()
    expect(table.chip("25,000")).to_be_disabled()
    table.chip("5,000").click()
    table.spot("tie").click(click_count=2)
    expect(table.chip("1")).to_be_disabled()
    table.spot("player").click()
    expect(table.notice).to_contain_text("Too few Coins")
    assert table.stakes() == {"tie": 1_000_000}
    table.button("Undo").click()
    expect(table.chip("5,000")).to_be_enabled()


def test_a_typed_stake_is_read_as_meant(table):
    table.sit().page.keyboard.press("b")
    table.button("Exact").click()
    amount = table.page.get_by_label("Stake in Coins")
    for typed, message in (("1.000", "two ways"), ("20 000", "Too few Coins")):
        amount.fill(typed)
        amount.press("Enter")
        expect(table.page.locator("#exact-error")).to_contain_text(message)
        expect(amount).to_have_value(typed)
    amount.fill("١。٥K")
    amount.press("Enter")
    assert table.stakes() == {"banker": 150000}
    table.button("Exact").click()
    amount.fill("1.000,50")
    amount.press("Enter")
    assert table.stakes() == {"banker": 100050}
    table.play()
    assert table.site.sql("select stake_cents from casino_deal where player_id = ?", table.player_id) == [(100050,)]


def test_exact_keeps_a_typed_amount_when_the_spot_is_chosen_afterwards(table):
    table.sit().spot("tie").click()
    table.button("Exact").click()
    amount, spot = table.page.get_by_label("Stake in Coins"), table.page.get_by_label("Spot", exact=True)
    spot.select_option("player")
    expect(amount).to_have_value("")
    amount.fill("37")
    spot.select_option("banker")
    amount.press("Enter")
    assert table.stakes() == {"tie": 10000, "banker": 3700}


def test_a_short_balance_is_served_by_half_the_right_click_and_the_top_up(table):
    table.sit().chip("5,000").click()
    table.play("tie")
    table.set_balance(70_000)
    table.open().button("Half").click()
    assert table.stakes() == {"tie": 62_500}
    expect(table.chip("25")).to_be_checked()
    table.spot("tie").click(button="right")
    assert table.stakes() == {"tie": 60_000}

    table.button("Free top-up").press("Enter")
    balance = table.page.locator("#balance")
    expect(balance).to_be_focused()
    # A deal in another tab replaces the balance, as the update that follows a top-up does.
    shown = balance.element_handle()
    Table(table.page.context.new_page(), table.site).open().play("tie")
    shown.wait_for_element_state("hidden")
    expect(balance).to_be_focused()


def test_preferences_reach_the_page_the_toggles_and_other_tabs(table, second_tab):
    table.sit()
    other = second_tab().page
    table.button("Settings").click()
    table.page.get_by_role("radio", name="Odds, 11:1").check()
    table.page.get_by_role("checkbox", name="Shapes").check()
    expect(other.locator("html[data-prices=odds][data-shapes=true]")).to_be_attached()
    other.get_by_role("button", name="Squeeze").click()
    expect(table.page.locator("[data-preference=squeeze]")).to_have_attribute("aria-pressed", "true")
    expect(table.page.get_by_role("checkbox", name="Squeeze")).to_be_checked()


def test_hotkeys_do_all_of_it_until_switched_off(table):
    press = table.sit().page.keyboard.press
    for key in "2pptfghjklxvu":
        press(key)
    press("Shift+T")
    sides = ("player_bonus", "player_pair", "perfect_pair", "either_pair", "banker_pair", "banker_bonus")
    layout = {"player": 2000, "tie": 500, **dict.fromkeys(sides, 1000)}
    assert table.stakes() == layout
    press("d")
    expect(table.verdict).to_be_visible()
    press("r")
    assert table.stakes() == layout
    press("c")
    for key, name in (("?", "Hotkeys"), ("o", "Odds at this table"), ("e", "Type an exact stake")):
        press(key)
        expect(table.page.get_by_role("dialog", name=name)).to_be_visible()
        press("Escape")

    table.button("Settings").click()
    table.page.get_by_role("checkbox", name="Hotkeys").uncheck()
    table.page.get_by_role("radio", name="Fast").check()
    table.open().page.keyboard.press("p")
    assert table.stakes() == {}
    expect(table.chip("5")).to_be_checked()
    table.button("Settings").click()
    expect(table.page.get_by_role("radio", name="Fast")).to_be_checked()


def press_on_layout(table, key, code, **state):
    """Playwright's own keyboard is a US one."""
    table.page.locator("body").dispatch_event("keydown", {"key": key, "code": code, **state})


def test_hotkeys_work_on_any_layout(table):
    table.sit()
    for layout, key, code, state, stakes in (
        ("Russian", "з", "KeyP", {}, {"player": 10000}),
        ("AZERTY", "é", "Digit2", {}, {"player": 10000}),
        ("Russian", "З", "KeyP", {"shiftKey": True}, {"player": 9500}),
        ("AZERTY", "1", "Digit1", {"shiftKey": True}, {"player": 9500}),
        ("Dvorak", "p", "KeyR", {}, {"player": 9600}),
        ("Colemak", ";", "KeyP", {}, {"player": 9600}),
        ("BÉPO", "è", "KeyT", {}, {"player": 9600}),
        ("an input method", "Process", "KeyP", {}, {"player": 9700}),
        ("an input method, in a word", "Process", "KeyP", {"isComposing": True}, {"player": 9700}),
        ("Arabic", "م", "KeyL", {}, {"player": 9700, "banker_bonus": 100}),
        ("Arabic", "/", "KeyL", {"shiftKey": True}, {"player": 9700}),
        ("Hindi", "ु", "KeyG", {}, {"player": 9700, "player_pair": 100}),
    ):
        press_on_layout(table, key, code, **state)
        assert table.stakes() == stakes, (layout, key)
    for key, code in (("?", "Digit7"), ("?", "KeyM"), ("؟", "Slash")):
        press_on_layout(table, key, code, shiftKey=True)
        expect(table.page.get_by_role("dialog", name="Hotkeys")).to_be_visible()
        table.page.keyboard.press("Escape")


def test_a_deal_by_tab_arrows_and_enter_alone(table):
    press = table.sit(hotkeys=False).page.keyboard.press

    def tab_to(target, key="Tab"):
        for _ in range(40):
            press(key)
            if target.evaluate("element => element === document.activeElement"):
                return
        raise AssertionError(f"{key} never reaches {target}")

    tab_to(table.chip("100"))
    press("ArrowLeft")
    tab_to(table.spot("banker"), "Shift+Tab")
    for key in ("Enter", "Space", "Delete"):
        press(key)
    assert table.stakes() == {"banker": 2500}
    tab_to(table.deal_button)
    press("Enter")
    expect(table.verdict).to_be_visible()
    tab_to(table.beads)
    press("Enter")
    expect(table.page.get_by_role("heading", name="One deal")).to_be_visible()


def test_chance_and_edge_are_shown_on_demand(table):
    table.sit().spot("tie").hover()
    expect(table.page.locator("#odds-line")).to_contain_text("Wins 9.36% of deals. House edge 15.75%")
    table.button("Odds").click()
    expect(table.page.get_by_role("row", name="Banker 1.95× 45.96% 1.01% 0.01%")).to_be_visible()
