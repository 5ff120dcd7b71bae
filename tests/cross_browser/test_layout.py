"""Layout that one engine has drawn differently from the others."""

# How far the middle of the sum's text is from the middle of the box that should centre it.
SUM_OFFSET = """const range = new Range();
range.selectNodeContents(document.querySelector(".sum"));
const [text, box] = [range.getBoundingClientRect(), document.querySelector(".reckoning").getBoundingClientRect()];
return Math.abs(text.x + text.width / 2 - box.x - box.width / 2);"""


def test_the_current_link_is_underlined_and_the_rebate_line_is_centred(tab):
    assert tab.open("/lab").find(".menu [aria-current]").value_of_css_property("text-decoration-line") == "underline"
    # A sum shows once something comes back, which is on more than half of these deals.
    tab.sit().click("[data-spot=banker]")
    tab.click("[data-spot=tie]")
    for _ in range(40):
        tab.click("#deal[aria-disabled=false]")
        tab.see("[data-spot=tie][aria-disabled=false]")
        if tab.all(".sum"):
            break
    tab.see(".sum", "Edge Rebate")
    try:
        for width in (1440, 500):
            tab.driver.set_window_size(width, 1000)
            tab.until(lambda wanted=width: tab.driver.execute_script("return innerWidth") <= wanted, "a resize")
            # WebKit reports its new width before it has laid the felt out again.
            tab.until(lambda: tab.driver.execute_script(SUM_OFFSET) < 2, "a centred sum")
    finally:
        tab.driver.set_window_size(1440, 1000)


def test_the_cards_are_drawn_from_a_deck_that_is_itself_hidden(tab):
    tab.sit().click("[data-spot=banker]")
    tab.click("#deal")
    tab.see("[data-verdict]")
    widths = "return [...document.querySelectorAll('[data-hand] [data-card] use')].map((art) => art.getBBox().width)"
    tab.until(lambda: min(tab.driver.execute_script(widths)) > 240, "every card's art")
