"""Back and reload, which WebKit treats in its own way."""


def make_token(tab):
    tab.sit().open("/account").press("Make a token")
    tab.see("[data-new-token]", "gnb_")


def wait_for_one_token_and_no_secret(tab):
    tab.until(lambda: tab.all("#tokens") and not tab.all("[data-new-token]"), "the token to go")
    assert len(tab.all("#tokens li")) == 1


def test_a_reload_makes_no_second_token(tab):
    make_token(tab)
    tab.driver.refresh()
    wait_for_one_token_and_no_secret(tab)


def test_back_does_not_show_a_token_again(tab):
    make_token(tab)
    tab.click("footer a", "Rules")
    tab.until(lambda: tab.driver.current_url.endswith("/rules"), "the rules")
    tab.driver.back()
    wait_for_one_token_and_no_secret(tab)


def test_back_does_not_show_a_retired_commitment(tab):
    commitment = "return document.querySelector('[data-commitment]').textContent"
    retired = tab.sit().driver.execute_script(commitment)
    tab.click(".seed-strip summary")
    tab.click(".seed-strip a")
    tab.press("Rotate and reveal")
    tab.see(".message", "Rotated")
    active = tab.driver.execute_script(commitment)
    assert active != retired
    shown = "return location.pathname + document.querySelector('[data-commitment]')?.textContent"
    # A browser may or may not keep the page of the form as a step of its own.
    while not tab.driver.current_url.endswith("/baccarat"):
        tab.driver.back()
        tab.until(lambda: tab.driver.execute_script(shown).endswith(active), "the active commitment")
