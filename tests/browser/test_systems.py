"""A system in auto-bet, under the witness."""

from urllib.parse import urlencode

from tests.support.expectations import expect

SYSTEM = "cycle BBP | ladder 1 2 4 on loss | each_shoe stop_profit 100 stop_loss 700"


def link(deals):
    return "/baccarat/classic?" + urlencode({"banker": 1, "deals": deals, "strategy": SYSTEM})


def test_the_witness_verifies_a_system_from_mid_shoe_and_catches_other_stakes(table):
    page, loaded = table.page, []
    page.on("request", lambda request: loaded.append(request.url))
    table.sit("/baccarat/classic").play("tie")
    table.open(link(100))
    expect(page.locator("[data-sentence]")).to_be_visible()
    assert not any("system-choices" in address for address in loaded)
    table.wait_for_socket().button("Start").click()
    expect(table.notice).to_contain_text("every deal was played")
    expect(page.locator("#table-alarm")).to_be_hidden()
    expect(table.rotate("next").page.locator("#finding h2")).to_have_text("101 deals verified, with no fault")

    def play_another_system(socket):
        server = socket.connect_to_server()
        socket.on_message(lambda text: server.send(text.replace("BBP", "PPB")))

    page.route_web_socket("**/socket*", play_another_system)
    table.open(link(1)).wait_for_socket().button("Start").click()
    expect(page.locator("#table-alarm")).to_contain_text("a wager was changed")
