"""A party on a home network, where pages have no secure context."""

import re
import secrets

import pytest

from fairness.stream import commitment
from tests.support.api_player import ApiPlayer, stakes
from tests.support.expectations import expect
from tests.support.programs import GANBATE, Server, free_port
from tests.support.room_tab import RoomTab
from tests.support.table import Backstage, Table, storing

HOST_NAME = "party.test"
NOTE_COPIES = "addEventListener('copy', (event) => { window.copied = event.clipboardData.getData('text/plain'); })"
# This lists the marks of a crowd that stick out of their spot or lie over another mark.
CLASHES = """(spot) => {
  const marks = [...spot.querySelectorAll(".spot-name, .spot-price, .others > *")];
  const box = (element) => element.getBoundingClientRect();
  const meet = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
  const sticksOut = (mark) => box(mark).left < box(spot).left || box(mark).right > box(spot).right;
  const isCovered = (mark) => marks.some((other) => other !== mark && meet(box(mark), box(other)));
  return marks.filter((mark) => sticksOut(mark) || isCovered(mark)).map((mark) => mark.textContent);
}"""


@pytest.fixture
def party(tmp_path, browser_type, browser_type_launch_args):
    """Yields a server with its rate limits on, and a way to open a phone that knows it by a name."""
    command = (*GANBATE, "serve", "--lan", "--host", "127.0.0.1", "--port", str(port := free_port()))
    flags = [*browser_type_launch_args["args"], f"--host-resolver-rules=MAP {HOST_NAME} 127.0.0.1"]
    faults = []
    with (
        Server(tmp_path, command=command, GANBATE_RATE_LIMITS="on") as server,
        browser_type.launch(**browser_type_launch_args | {"args": flags}) as browser,
    ):

        def open_phone(path):
            context = browser.new_context(base_url=f"http://{HOST_NAME}:{port}", viewport={"width": 360, "height": 640})
            context.on("weberror", lambda error: faults.append(error.error))
            phone = RoomTab(Table(context.new_page(), Backstage(server.origin, tmp_path)))
            phone.page.add_init_script(storing({"speed": "instant"}))
            phone.page.goto(path)
            return phone

        yield server, open_phone
    assert faults == []


def test_twenty_join_bet_on_one_spot_and_prove_the_round_over_plain_http(party):
    server, open_phone = party
    host = open_phone("/rooms")
    assert host.page.evaluate("isSecureContext") is False
    host.button("I am 18 or over").click()
    host.page.get_by_label("Time to bet").select_option("60")
    host.button("Make the room").click()
    host.take_seat("Ana")
    host.page.evaluate(NOTE_COPIES)
    host.button("Copy the link").click()
    assert host.page.evaluate("copied") == host.page.url
    expect(host.page.locator("#room-qr")).not_to_have_js_property("naturalWidth", 0)

    code = host.page.locator("#join-code")
    host.button("Close joining").dblclick()
    expect(code).to_be_hidden()
    host.button("Open joining").click()
    expect(code).to_have_text(re.compile(r"\w{4}-\w{4}"))

    # A guest needs the code, one tap and a name.
    guest = open_phone("/join")
    expect(guest.page.get_by_label("Room code")).to_be_focused()
    guest.page.keyboard.type(f"{code.text_content().lower()}\n")
    guest.button("I am 18 or over").click()
    expect(guest.page.get_by_label("Your name in this room")).to_be_focused()
    guest.page.keyboard.type("Ben\n")
    expect(guest.ready_button).to_be_visible()
    host.page.keyboard.press("Escape")

    room = f"rooms/{host.page.url.rpartition('/')[2]}"
    shares = {ApiPlayer(server.origin): secrets.token_hex(32) for _ in range(18)}

    def move(program, path, **body):
        answer = program.ask("POST", f"{room}/{path}", body)
        assert answer.status_code == 200, answer.text

    for number, (program, share) in enumerate(shares.items()):
        move(program, "seat", name=f"Guest {number}", share_hash=commitment(share))
    # However slow the machine is, nobody may be away when the first wager fixes the roster.
    host.site.sql("update casino_member set heard_at = strftime('%Y-%m-%d %H:%M:%f', 'now', '+5 seconds')")
    for program, share in shares.items():
        move(program, "wagers", round=0, ready=True, **stakes(banker=500_00))
        move(program, "share", round=0, share=share, next_share_hash=commitment(secrets.token_hex(32)))
    host.bet("banker")
    guest.bet("banker")

    expect(guest.spot("banker").locator(".others > *")).to_have_text(["19", "9.1K"])
    assert guest.spot("banker").evaluate(CLASHES) == []
    expect(guest.seats).to_have_count(20)
    for in_sight in (guest.seats.last, guest.state, guest.ready_button):
        expect(in_sight).to_be_in_viewport(ratio=1)
    expect(guest.state).to_have_css("opacity", "1")
    assert guest.page.locator(".slot").first.bounding_box()["width"] >= 40
    for phone in (host, guest):
        phone.get_ready()
    for phone in (host, guest):
        phone.expect_mark(0, "proved")

    screen = open_phone(f"/{room}/screen")
    screen.expect_mark(0, "checked")
    screen.until(lambda: screen.site.sql("select screen_key from casino_room")[0][0])
