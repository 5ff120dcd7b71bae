"""The builder as a browser without scripts uses it."""

import json
from html.parser import HTMLParser
from pathlib import Path
from urllib.parse import parse_qs, urlencode, urlsplit

import pytest
from django.http import QueryDict

from casino.strategies.lab.builder import BuilderForm
from casino.strategies.lab.examples import EXAMPLES
from casino.strategies.lab.setup_form import read_setup
from casino.strategies.strategy_json import read_strategy
from casino.strategies.strategy_text import strategy_text
from tests.support.html import attributes, text_of

pytestmark = pytest.mark.django_db

VECTORS = json.loads((Path(__file__).parents[3] / "vectors/systems.json").read_text())
NOTEBOOK = {"where": "after", "pattern_winners": "b b b", "staking": "ladder", "steps": "１-２-４", "shoe_profit": "+5"}
NOTEBOOK_TEXT = "after BBB player | ladder 1 2 4 on loss | each_shoe stop_profit 5000"


class Fields(HTMLParser):
    """What a browser would send from a page's set-up."""

    def __init__(self, page):
        super().__init__()
        self.sent, self._select, self._in_template = {}, None, False
        self.feed(page.text.partition('id="setup"')[2].partition("</form>")[0])

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        self._in_template |= tag == "template"
        if self._in_template:
            return
        if tag == "input" and (attrs.get("type") != "checkbox" or "checked" in attrs):
            self.sent.setdefault(attrs["name"], []).append(attrs.get("value", "on" if "checked" in attrs else ""))
        elif tag == "select":
            self._select = self.sent.setdefault(attrs["name"], [])
            self._select.append(None)
        elif tag == "option" and (self._select[-1] is None or "selected" in attrs):
            self._select[-1] = attrs["value"]

    def handle_endtag(self, tag):
        self._in_template &= tag != "template"


def send(client, page=None, **changes):
    return client.get("/lab", Fields(page or client.get("/lab")).sent | changes)


def query_of(url):
    return parse_qs(urlsplit(url).query)


def test_a_notebooks_system_is_read_back_and_gets_a_shoe_table(client):
    assert (
        "After 3 Banker wins in a row, bet on Player. Otherwise sit out. Stake 1-2-4 units: step on after a loss, and "
        "restart after a win or the last step. Sit out the rest of a shoe once it is 5 units (50.00 Coins) ahead."
    ) in text_of(send(client, **NOTEBOOK, edit="show"))
    query = query_of(send(client, **NOTEBOOK).url)
    assert (query["table"], query["strategy"]) == (["classic"], [NOTEBOOK_TEXT, "martingale"])


@pytest.mark.parametrize(
    "link",
    [
        {"strategy": ["labouchere 2 4", "labouchere 1 2 3", "paroli"], "player": "2.50", "tie": "1", "rebate": "on"},
        {"strategy": "winners PBB sit_out;profit_below -250 add -5;every 2 deals multiply 1.0625", "stop_loss": "99"},
        {"strategy": "flat", "table": "eight-deck", "banker_bonus": "3", "tie": "1", "stop_profit": "12.50"},
        {"strategy": "always | every 1 wins switch | each_shoe", "table": "single-deck"},
        {"strategy": "cycle BBP | labouchere 3 1 | each_shoe stop_profit 1234 stop_loss 9000", "player": "3"},
        {"strategy": ["flat", "chop | fibonacci"], "table": "single-deck"},
        *({name: values[0] for name, values in parse_qs(query).items()} for _name, query in EXAMPLES),
    ],
)
def test_a_link_fills_the_form_in_so_that_sending_it_changes_nothing(client, link):
    page = client.get("/lab", link, follow=True)
    ((address, _),) = page.redirect_chain
    assert send(client, page).url == address
    kept = {name: value if isinstance(value, list) else [value] for name, value in link.items() if name != "strategy"}
    assert kept.items() <= query_of(address).items()
    texts = [link["strategy"]] if isinstance(link["strategy"], str) else link["strategy"]
    assert [text.removesuffix(" | flat") for text in query_of(address)["strategy"]] == [
        text.removesuffix(" | flat") for text in texts
    ]


def test_a_released_link_keeps_its_figures(client):
    """Release 0.2.0 gave these."""
    rules = "streak 2 losses multiply 1.5;winners BB back_player"
    link = {
        "tie": "1",
        "banker": "10",
        "deals": "50",
        "runs": "400",
        "seed": "7",
        "strategy": [rules, "labouchere 2 4"],
    }
    shown = [each["result"] for each in client.get("/lab/results", link).context["strategies"]]
    figures = [(each.expected_cost_cents, each.median_net_cents, each.runs_ahead) for each in shown]
    assert figures == [(10358, 10134, 246), (16085, 12500, 237)]


@pytest.mark.parametrize("vector", VECTORS)
def test_the_roads_show_the_bets_of_the_vectors(vector):
    text, shoe = strategy_text(*read_strategy(vector["system"])), vector["shoes"][0]
    link = {"strategy": text, "banker": vector["base_cents"] / 100, "preview_winners": shoe}
    preview = BuilderForm(QueryDict(urlencode(link))).preview
    assert "".join(square.mark for square in preview.bead_plate) == shoe
    assert "".join(square.backed or "-" for square in preview.bead_plate) == vector["backed"][0]
    last_total = [line.total for line in preview.lines if line.total][-1]
    assert float(last_total.replace("−", "-")) == vector["shoe_nets_cents"][0] / vector["base_cents"]


def test_the_big_road_puts_each_bet_on_its_own_ring():
    preview = BuilderForm(
        QueryDict(urlencode(NOTEBOOK | {"pattern_side": "player", "preview_winners": "BBBTBP"}))
    ).preview
    assert [(each.mark, each.fate, each.units) for each in preview.big_road if each.fate] == [
        ("B", "lost", "1"),
        ("P", "won", "2"),
    ]
    assert [line[:5] for line in preview.lines] == [
        ("1–3", "Waits", "BBB", "", ""),
        ("4", "Player ×1", "T", "0", "0"),
        ("5", "Player ×1", "B", "−1", "−1"),
        ("6", "Player ×2", "P", "+2", "+1"),
    ]


def test_the_count_is_shown_betting_only_from_its_true_count(client, django_assert_num_queries):
    query = next(query for name, query in EXAMPLES if "Dragon" in name)
    with django_assert_num_queries(0):
        previews = [client.get(f"/lab/preview?{query}&preview_shoe={n}").context["form"].preview for n in range(1, 5)]
    counts = [float(line.true_count) for preview in previews for line in preview.lines if line.net]
    assert min(counts) >= 4
    assert previews[0].table.slug == "dragon-panda"


@pytest.mark.parametrize(
    ("change", "field", "cause"),
    [
        ({"pattern_winners": "B<b>"}, "patterns", "Patterns: “B<b>” is not Banker or Player"),
        ({"pattern_winners": ["bb", "2B"], "pattern_side": ["player"] * 2}, "patterns", "BB is given twice"),
        ({"steps": "1-x"}, "steps", "Steps, in units: “1-x” is not"),
        ({"shoe_profit": "lots"}, "shoe_profit", "Stop when up: “lots” is not an amount"),
        ({"shoe_loss": "0.5"}, "shoe_loss", "less than the first stake"),
        ({"stake": "0.5"}, "stake", "at least 1.00 Coin"),
        ({"staking": "rules", "rule_then": "switch"}, "rules", "Rule 1: the selection says where"),
        ({"where": "count", "at": "x"}, "at", "From a true count of: type a whole number"),
        ({"where": "count", "table": "eight-deck"}, "table", "A count needs a shoe table"),
        ({"where": "always", "spot": "tie", "tie": "1"}, "tie", "Tie has more than one wager"),
        ({"where": "nowhere"}, "where", "When and where to bet: pick one"),
    ],
)
def test_a_mistake_names_its_field_and_loses_nothing(client, change, field, cause):
    typed = Fields(client.get("/lab")).sent | NOTEBOOK | change
    page, preview = client.get("/lab", typed), client.get("/lab/preview", typed)
    assert (page.status_code, attributes(preview, "data-problem")) == (422, [field])
    assert cause in text_of(preview)
    assert field in attributes(page, "data-error-of")
    kept = Fields(page).sent
    assert all(kept[name] in (value, [value]) for name, value in typed.items() if name != "where")


def test_a_field_that_is_out_of_sight_holds_nothing_up(client):
    answer = send(client, where="follow", spot="tie", steps="x", cycle="x", tags="x", rule_value="x")
    assert query_of(answer.url).items() >= {"banker": ["10"], "strategy": ["follow | flat", "martingale"]}.items()


def test_rows_are_added_moved_and_removed_without_scripts(client):
    page = send(client, staking="rules", rule_value="3", edit="add-rule")
    assert Fields(page).sent["rule_value"] == ["3", "2"]
    page = send(client, page, edit="move-up 1")
    assert Fields(page).sent["rule_value"] == ["2", "3"]
    page = send(client, send(client, page, edit="remove 0"), edit="remove 7")
    page = send(client, page, where="after", pattern_winners="pp", edit="add-pattern")
    assert Fields(page).sent["pattern_winners"] == ["pp", ""]
    assert query_of(send(client, page).url)["strategy"][0] == "after PP player | every 1 losses multiply 3"
    assert "pretend shoe 2" in text_of(send(client, page, edit="next-shoe"))


def test_an_example_replaces_the_system_and_keeps_the_run(client):
    query = next(query for name, query in EXAMPLES if "Dragon" in name)
    page = send(client, **NOTEBOOK, tie="5", deals="81", table="eight-deck", example=query)
    setup = read_setup(QueryDict(urlsplit(send(client, page).url).query))
    first = setup.plans[0]
    assert (setup.table.slug, dict(first.wagers), first.deals) == ("dragon-panda", {"dragon_seven": 1000}, 81)
    assert (first.each_shoe, len(setup.plans)) == (None, 2)
