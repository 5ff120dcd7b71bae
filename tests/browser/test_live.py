import pytest

from tests.support.expectations import expect

# The socket seems to the page to be still opening, until the test calls `finishOpening`.
SLOW_HANDSHAKE = """window.WebSocket = class extends WebSocket {
  #isHeld = true;
  constructor(url) {
    super(url);
    this.addEventListener("open", (event) => {
      event.stopImmediatePropagation();
      window.finishOpening = () => ((this.#isHeld = false), this.dispatchEvent(new Event("open")));
    }, { once: true });
  }
  get readyState() {
    return this.#isHeld ? WebSocket.CONNECTING : super.readyState;
  }
}"""


def shown(table):
    parts = ("[data-balance-cents]", "#allowance", "[data-nonce]", "#last-result")
    return [table.page.locator(part).text_content().strip() for part in parts]


def test_another_device_follows_balance_allowance_nonce_and_beads(table, another_device):
    other = another_device(table.sit()).open()
    table.play("tie")
    expect(other.beads).to_have_count(1)
    assert shown(other) == shown(table)


def test_the_tab_that_deals_is_not_spoiled_by_any_push(table, another_device):
    other = another_device(table.sit(squeeze=True)).open()
    before = shown(table)
    table.spot("banker").click()
    table.deal_button.click()
    expect(other.beads).to_have_count(1)
    other.play("tie")
    assert (shown(table), table.beads.count()) == (before, 0)
    table.button("Show all").click()
    expect(table.beads).to_have_count(2)
    assert shown(table) == shown(other)


@pytest.mark.parametrize("gives_up", [False, True])
def test_start_waits_for_a_socket_that_is_still_opening(table, gives_up):
    page = table.page
    page.add_init_script(SLOW_HANDSHAKE)
    table.sit().spot("banker").click()
    table.button("Auto").click()
    page.get_by_label("Deals", exact=True).fill("3")
    table.button("Start").dblclick()
    expect(table.notice).to_contain_text("Waiting for the table")
    expect(page.locator("#auto-error")).to_be_empty()
    if gives_up:
        page.keyboard.press("Escape")
    page.wait_for_function("() => window.finishOpening?.()")
    if gives_up:
        table.wait_for_socket().play()
    else:
        expect(table.notice).to_contain_text("every deal was played")
    assert len(table.settled_ids()) == (1 if gives_up else 3)


def test_with_the_socket_down_deals_go_on_and_it_catches_up_by_itself(table, another_device):
    other, is_up = another_device(table.sit()), []
    other.reconnect_quickly()
    other.page.route_web_socket("**/socket*", lambda socket: socket.connect_to_server() if is_up else socket.close())
    other.open().play("tie")
    other.button("Auto").click()
    other.button("Start").click()
    expect(other.page.locator("#auto-error")).to_contain_text("Single deals still work")
    table.play("tie")
    expect(other.beads).to_have_count(1)
    is_up.append(True)
    expect(other.beads).to_have_count(2)
    assert shown(other) == shown(table)


def test_a_lost_connection_ends_a_run_and_says_so(table):
    connections = []
    table.page.route_web_socket("**/socket*", lambda socket: connections.append((socket, socket.connect_to_server())))
    table.sit(speed="fast").wait_for_socket().spot("tie").click()
    table.button("Auto").click()
    table.button("Start").click()
    expect(table.button("Stop")).to_be_visible()
    for end in connections[0]:
        end.close()
    expect(table.notice).to_contain_text("lost its connection")
    expect(table.button("Stop")).to_be_hidden()


def test_a_table_that_reloads_for_an_ended_sign_in_says_why_in_sight(new_table):
    table = new_table(viewport={"width": 390, "height": 844}).sit().wait_for_socket()
    table.spot("banker").click()
    table.page.evaluate("scrollTo(0, 400)")
    table.site.sql("update accounts_player set session_epoch = session_epoch + 1 where id = ?", table.player_id)
    table.deal_button.click()
    message = table.page.get_by_text("no longer signed in here")
    expect(message).to_be_visible()
    table.page.wait_for_load_state()
    expect(message).to_be_in_viewport()


def test_a_tab_is_told_of_signing_out(table, second_tab):
    other = table.sit().sign_up() and second_tab()
    other.page.goto("/account")
    other.button("Sign out").click()
    expect(table.notice).to_contain_text("signed out")


@pytest.mark.parametrize("panel", ["visit", "luck"])
def test_a_chart_catches_up_when_it_comes_into_view(table, panel):
    wagered = table.sit().wait_for_socket().page.locator(f"[data-{panel}=wagered]")
    table.play("banker")
    expect(wagered).to_have_text("0.00")
    wagered.scroll_into_view_if_needed()
    expect(wagered).to_have_text("100.00")
    table.page.set_viewport_size({"width": 1440, "height": 2000})
    table.deal_button.click()
    expect(wagered).to_have_text("200.00")
