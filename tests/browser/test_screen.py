"""A whole tournament, with a screen, three phones and seventeen seats that play through the API."""

import re

from tests.support.accessibility import violations
from tests.support.api_player import ApiPlayer
from tests.support.expectations import expect
from tests.support.room_players import ApiSeat
from tests.support.room_tab import RoomTab
from tests.support.screen_tab import NOTE_VERDICTS, ScreenTab

PHONE = {"viewport": {"width": 390, "height": 844}, "reduced_motion": "reduce"}
TELEVISION = {"viewport": {"width": 1920, "height": 1080}, "reduced_motion": "reduce"}
# These parts of a phone's page would give a result away.
TELLING = "#seats, #purse, #last-result, #tournament-bar, #standings, #tally, .counts, #proof-line, #verdict"
OUT_OF_SIGHT = """() => [...document.querySelectorAll("#standings li, .total, .board, .ways-in, .screen-foot p")]
  .filter((part) => {
    const [own, frame] = [part, part.closest("section, .felt, main")].map((each) => each.getBoundingClientRect());
    return own.right > Math.min(frame.right, innerWidth) + 1 || own.bottom > Math.min(frame.bottom, innerHeight) + 1;
  })
  .map((part) => part.textContent)"""


def told_by(phone):
    return phone.page.locator(TELLING).all_text_contents(), phone.page.title()


def fold_on(tab):
    return tab.page.locator(".squeeze-card").evaluate("card => parseFloat(card.style.getPropertyValue('--crease'))")


class Party:
    def __init__(self, new_table, site):
        tabs = [new_table(**options) for options in (PHONE, PHONE, PHONE, TELEVISION)]
        for tab in tabs:
            tab.page.add_init_script(NOTE_VERDICTS)
        self.site, self.ana = site, RoomTab(tabs[0]).make_room("Ana")
        self.screen = ScreenTab(tabs[3]).open_by_code(self.ana.page.locator("#join-code").text_content())
        self.ben, self.cy = RoomTab(tabs[1]).join(self.ana.link, "Ben"), RoomTab(tabs[2]).join(self.ana.link, "<b>Cy")
        self.phones = [self.ana, self.ben, self.cy]
        self.code = self.ana.link.rpartition("/")[2]
        self.programs = [ApiSeat(ApiPlayer(site.origin), self.code) for _ in range(17)]

    def bet(self, number, *spots):
        """Have each phone put a chip on its spot, and the programs bet more and get ready."""
        # The programs do not poll while the test looks at the pages, so their seats would be away by now.
        self.site.sql(
            "update casino_member set heard_at = strftime('%Y-%m-%d %H:%M:%f', 'now', '+5 seconds') "
            "where room_id = (select id from casino_room where code = ?)",
            self.code,
        )
        for place, program in enumerate(self.programs):
            program.join_in(number=number, ready=True, **{("player", "banker")[place % 2]: 200_00 + place * 10_00})
        for phone, spot in zip(self.phones, spots, strict=True):
            phone.bet(spot)

    def get_ready(self):
        expect(self.screen.page.locator("#ready-count")).to_have_text("17 of 20 ready")
        for phone in self.phones:
            phone.get_ready()

    def expect_shown(self, number):
        self.screen.expect_mark(number, "checked")
        for phone in self.phones:
            phone.expect_mark(number, "proved")
            assert phone.shown_cards() == self.programs_cards(number)

    def programs_cards(self, number):
        dealt = self.programs[0].ask(path=f"/rounds/{number}").json()
        return [str(card) for side in ("player", "banker") for card in dealt[side]["cards"]]

    def expect_screen_first(self):
        screen_at, *others = (tab.page.evaluate("verdictTimes.at(-1)") for tab in (self.screen, *self.phones))
        assert screen_at <= min(others)


def test_a_whole_tournament(new_table, site):
    party = Party(new_table, site)
    screen, (ana, ben, cy) = party.screen, party.phones
    screen.expect_phase("lobby")
    expect(screen.rows.locator("bdi")).to_have_text(["Ana", "Ben", "<b>Cy", *(each.name for each in party.programs)])
    expect(screen.page.get_by_alt_text("A QR code of the room’s link")).to_be_visible()
    screen.page.keyboard.press("Enter")
    expect(screen.page.locator("#sound")).to_have_attribute("aria-pressed", "true")
    ana.button("Room").click()
    ana.button("Start a tournament").click()
    ana.page.get_by_label("Hands", exact=True).fill("5")
    ana.button("Start the tournament").click()
    expect(screen.page.locator("#seats-title")).to_have_text("Hand 1 of 5")

    # The biggest bettors are programs, so Ana and Ben squeeze. She uses the keyboard, and he lets his time run out.
    party.bet(0, "player", "banker", "tie")
    for spot, total in {"player": "2,620", "banker": "2,340", "tie": "100"}.items():
        expect(screen.total(spot)).to_have_text(total)
    party.get_ready()
    expect(ana.page.locator(".squeezer")).to_have_text("You squeeze Player’s hand")
    for watcher in (screen, cy):
        expect(watcher.page.locator(".squeezer")).to_have_text("Ana squeezes Player’s hand")
    before = told_by(cy)
    for _press in range(3):
        ana.page.keyboard.press("ArrowRight")
    ana.until(lambda: all(abs(fold_on(watcher) - fold_on(ana)) < 0.2 for watcher in (screen, ben, cy)))
    assert (round(fold_on(screen)), screen.cards.count()) == (-26, 0)
    cy.button("React").click()
    cy.button("Good luck!").click()
    expect(screen.rows.filter(has_text="Cy")).to_contain_text("Good luck!")
    ana.page.keyboard.press("Escape")
    expect(ben.page.locator(".squeezer")).to_have_text("You squeeze Banker’s hand")
    assert told_by(cy) == before
    screen.run_out_the_squeeze()
    party.expect_shown(0)
    party.expect_screen_first()
    assert screen.shown_cards() == party.programs_cards(0)

    # Phones that are set to show a deal at once still wait for the screen, and so does one that reloads.
    party.bet(1, "tie", "tie", "tie")
    screen.freeze()
    party.get_ready()
    for phone in party.phones:
        expect(phone.state).to_have_text("Watch the screen.")
        expect(phone.page.locator(".slot .card-back")).to_have_count(4)
    cy.page.reload()
    expect(cy.page.locator("#veil")).to_be_visible()
    assert cy.page.locator(f"{TELLING}, .slot .card, [data-mark]").filter(visible=True).count() == 0
    assert [(tab.cards.count(), tab.verdict.count(), tab.beads.count()) for tab in (screen, ana)] == [(0, 0, 1)] * 2
    screen.thaw()
    party.expect_shown(1)
    expect(cy.verdict).to_be_visible()

    ana.page.locator("#tournament-bar").click()
    ana.button("Pause").click()
    screen.expect_phase("paused")
    expect(screen.page.locator("#race polyline")).to_have_count(20)
    ana.button("Resume").click()
    screen.expect_phase("waiting")
    ana.page.keyboard.press("Escape")

    # A screen that is hidden in the middle of a hand stops setting the pace.
    party.bet(2, "tie", "tie", "tie")
    screen.freeze()
    party.get_ready()
    expect(ben.state).to_have_text("Watch the screen.")
    screen.expect_phase("dealing")
    screen.set_hidden(True)
    for phone in party.phones:
        phone.expect_mark(2, "proved")
    assert screen.verdict.count() == 0
    screen.thaw()
    screen.set_hidden(False)
    screen.expect_mark(2, "checked")
    screen.until(lambda: site.sql("select screen_key from casino_room where code = ?", party.code)[0][0])

    party.bet(3, "tie", "tie", "tie")
    assert (screen.page.evaluate(OUT_OF_SIGHT), violations(screen.page)) == ([], [])
    party.get_ready()
    party.expect_shown(3)
    party.expect_screen_first()

    party.bet(4, "tie", "tie", "tie")
    expect(screen.state).to_have_text("Last hand: bets are secret")
    expect(screen.page.locator("#ready-count")).to_have_text("17 of 20 ready")
    assert (screen.total("banker").text_content(), screen.rows.locator(".stake").count()) == ("?", 0)
    screen.freeze()
    party.get_ready()
    expect(screen.total("banker")).to_have_text("2,240")
    screen.thaw()
    screen.expect_phase("podium")

    standings = party.programs[0].ask().json()["tournament"]["standings"]
    expect(screen.rows.locator("bdi")).to_have_text([each["name"] for each in standings])
    expect(screen.rows.locator(".score")).to_have_text([f"{each['chips_cents'] / 100:,.2f}" for each in standings])
    expect(screen.proof).to_contain_text("the standings follow from every hand")
    for tab in (screen, *party.phones):
        expect(tab.page.locator(".podium [data-place='1']")).to_contain_text(standings[0]["name"])
        expect(tab.alarm).to_be_hidden()
    party.expect_screen_first()
    assert (screen.beads.count(), screen.page.evaluate(OUT_OF_SIGHT)) == (5, [])

    ana.button("Play again").click()
    expect(screen.page.locator("#seats-title")).to_have_text("Hand 1 of 5")
    ana.host_move("Replace the link")
    expect(screen.page.locator("#sign")).to_have_text(re.compile("link has been replaced"))
    expect(screen.page.locator("#join-code")).to_be_hidden()
