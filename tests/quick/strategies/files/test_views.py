import json
import re
from random import Random
from urllib.parse import urlencode

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from casino.models import SavedStrategy
from casino.strategies.rules import MAX_AMOUNT_CENTS, read_rules
from casino.strategies.saved import add_strategies, delete_strategy, save_strategy, strategies_of, undo_deletion
from casino.strategies.strategy_text import strategy_text
from ganbate.refusals import ConflictError
from tests.support.html import attributes, field_value, form_with, text_of
from tests.support.strategies import stake_block

pytestmark = pytest.mark.django_db

PAGE = "/strategies"


def rules(count=1):
    return [{"when": "every", "count": count, "of": "losses", "then": "multiply", "factor": 2}]


def upload(client, raw):
    return client.post(PAGE, {"file": SimpleUploadedFile("strategies.json", raw)})


def paste(client, **counts):
    return client.post(PAGE, {"text": json.dumps([{"name": name, "rules": rules(n)} for name, n in counts.items()])})


def save(client, preview, **changes):
    """Send the preview's form as a browser does, with only the ticked boxes."""
    action, fields = form_with(preview, 'name="found"')
    for name in [name for name in fields if re.fullmatch(r"chosen|rules-\d+", name)]:
        boxes = re.findall(rf'<input[^>]*name="{name}"[^>]*>', preview.text)
        fields[name] = [re.search(r'value="(.+?)"', box)[1] for box in boxes if re.search("checked|hidden", box)]
    body = urlencode(fields | changes, doseq=True)
    return client.post(action, body, content_type="application/x-www-form-urlencoded", follow=True)


def paste_blocks(client, *blocks):
    return client.post(PAGE, {"text": json.dumps([stake_block(*block.split(": ")) for block in blocks])})


def texts_of(player):
    return [strategy_text(saved) for saved in strategies_of(player).values()]


def counts_of(player):
    return {name: saved[0].count for name, saved in strategies_of(player).items()}


def test_a_link_previews_for_a_visitor_and_outlasts_the_age_check(guest, guest_client, client):
    save_strategy(player=guest, name="<b>Mine & yours", rules=rules(3))
    page = guest_client.get(PAGE)
    assert "<b>Mine" not in page.text
    query = "strategy=every+3+losses+multiply+2"
    assert {f"/lab?{query}&strategy=flat", f"/baccarat?{query}"} <= set(attributes(page, "href"))
    (link,) = [value for value in attributes(page, "value") if value.startswith("http")]
    preview = client.get(link)
    assert "Every 3 losses : Multiply stake by 2" in text_of(preview)
    preview = client.post(*form_with(preview, "18 or over"), follow=True)
    assert SavedStrategy.objects.count() == 1
    assert "Saved “<b>Mine & yours”." in text_of(save(client, preview))
    assert list(SavedStrategy.objects.exclude(player=guest).values_list("rules", flat=True)) == [rules(3)]


def test_a_link_that_was_cut_short_says_so(client):
    answer = client.get(f"{PAGE}?strategy=every+3+los")
    assert answer.status_code == 422
    assert "cut short. Rule 1:" in text_of(answer)


@pytest.mark.parametrize(
    ("letters", "spread"), [("\x01\x02", 1), ("😀😎", MAX_AMOUNT_CENTS)], ids=["largest file", "largest preview"]
)
def test_the_largest_export_can_be_imported_and_saved(guest, guest_client, stranger, letters, spread):
    def long_rule():
        amount, stake = (random.randrange(spread) - MAX_AMOUNT_CENTS for _ in range(2))
        return {"when": "profit_above", "amount_cents": amount, "then": "add", "stake_cents": stake}

    random = Random(1)
    names = ["".join(random.choices(letters, k=32)) for _ in range(50)]
    add_strategies(player=guest, strategies={name: read_rules([long_rule() for _ in range(20)]) for name in names})
    export = guest_client.get("/strategies/export")
    assert "attachment" in export["Content-Disposition"]
    preview = upload(stranger, export.content.replace(b"\n", b"\r\n"))
    assert "Saved 50 strategies." in text_of(save(stranger, preview))
    assert stranger.get("/strategies/export").content == export.content


def test_stakes_file_in_utf_16_is_previewed_with_its_notes(guest, guest_client):
    blocks = [stake_block("every 1 lose", "setWinChance 30"), stake_block("every 2 win", "switchOverUnder 0")]
    preview = upload(guest_client, json.dumps({"label": "Dés", "blocks": blocks}, ensure_ascii=False).encode("utf-16"))
    for page in (preview, save(guest_client, preview, **{"name-0": " "})):
        assert "Block 1 is left out. A win chance has no meaning" in text_of(page)
        assert "Block 2 is changed, as rule 1." in text_of(page)
    assert "tick the box below them" in text_of(save(guest_client, preview))
    assert counts_of(guest) == {}
    save(guest_client, preview, chosen=field_value(preview, "chosen"))
    assert counts_of(guest) == {"Dés": 2}


def test_a_reset_to_a_tiny_amount_and_a_tiny_stop_keep_their_meaning(guest, guest_client):
    blocks = "every 1 lose: increaseByPercentage 100", "every 1.0 win: setAmount 0.00001"
    preview = paste_blocks(guest_client, *blocks, "greaterThan 0.00005 profit: stop 0")
    assert field_value(preview, "their-base-0") == "0.00001"
    assert "Pushes are not counted" in text_of(preview)
    save(guest_client, preview)
    assert texts_of(guest) == ["every 1 losses multiply 2;every 1 wins reset;profit_above 5000 stop"]


def test_amounts_wait_for_a_base_bet_and_are_seen_scaled_before_they_are_saved(guest, guest_client):
    preview = paste_blocks(guest_client, "every 1 lose: addToAmount 0.00005", "greaterThan 0.0005 loss: stop 0")
    assert text_of(preview).count("Needs the base bet") == 2
    for typed, cause in (("", "Give both base bets"), ("0", "more than 0"), ("lots", "is not an amount")):
        assert cause in text_of(save(guest_client, preview, **{"their-base-0": typed}))
    scaled = save(guest_client, preview, **{"their-base-0": "0,0001 BTC", "our-base-0": "2"})
    assert "Check the scaled amounts" in text_of(scaled)
    assert save(guest_client, scaled, scale="").status_code == 200
    assert texts_of(guest) == []
    save(guest_client, scaled)
    assert texts_of(guest) == ["every 1 losses add 100;profit_below -1000 stop"]


def test_a_tick_does_not_agree_to_a_block_that_is_lost_later(guest, guest_client):
    blocks = "every 1 win: setAmount 1", "every 1 win: resetWinChance 0", "greaterThan 0.01 profit: stop 0"
    preview = paste_blocks(guest_client, *blocks)
    scaled = save(guest_client, preview, chosen=field_value(preview, "chosen"), scale="", **{"their-base-0": "100"})
    assert "Block 3 is left out." in text_of(scaled)
    assert "Nothing was saved." in text_of(save(guest_client, scaled))
    assert texts_of(guest) == []


def test_among_several_a_list_that_lost_a_block_starts_unticked(guest, guest_client):
    whole, lost = stake_block("every 2 win", "stop 0"), stake_block("every 1 win", "resetWinChance 0")
    text = json.dumps([{"label": "A", "blocks": [whole, lost]}, {"label": "B", "blocks": [whole]}])
    save(guest_client, guest_client.post(PAGE, {"text": text}))
    assert counts_of(guest) == {"B": 2}


def test_rules_can_be_unticked_to_get_under_the_most(guest, guest_client):
    preview = paste_blocks(guest_client, *[f"every {count} win: stop 0" for count in range(1, 23)])
    refused = save(guest_client, preview, **{"rules-0": list(range(2, 23))})
    assert "1 to 20 rules, not 21." in text_of(refused)
    assert "1 to 20 rules, not 21." in text_of(save(guest_client, refused))
    save(guest_client, refused, **{"rules-0": list(range(2, 22))})
    assert [rule.count for rule in strategies_of(guest)["Imported strategy"]] == list(range(2, 22))


def test_a_clash_gets_a_new_name_and_a_second_import_adds_nothing(guest, guest_client):
    save_strategy(player=guest, name="A", rules=rules(1))
    preview = paste(guest_client, A=2, B=3)
    assert field_value(preview, "name-0") == "A (2)"
    for _ in range(2):
        assert "Saved 2 strategies." in text_of(save(guest_client, preview))
    again = paste(guest_client, A=2, B=3)
    assert text_of(again).count("You have this one already.") == 2
    assert "Nothing was saved." in text_of(save(guest_client, again))
    assert counts_of(guest) == {"A": 1, "A (2)": 2, "B": 3}


def test_a_name_taken_since_the_preview_saves_nothing(guest, guest_client):
    preview = paste(guest_client, A=2, B=3)
    save_strategy(player=guest, name="B", rules=rules(1))
    refused = save(guest_client, preview)
    assert "Other rules have the name “B”." in text_of(refused)
    with pytest.raises(ConflictError):
        add_strategies(player=guest, strategies={"A": read_rules(rules(2)), "B": read_rules(rules(3))})
    assert counts_of(guest) == {"B": 1}
    save(guest_client, refused, **{"name-1": "C"})
    assert counts_of(guest) == {"A": 2, "B": 1, "C": 3}


def test_more_than_there_is_room_for_saves_nothing(guest, guest_client):
    add_strategies(player=guest, strategies={str(number): read_rules(rules()) for number in range(49)})
    preview = paste(guest_client, A=2, B=3)
    assert "There is no room for this one" in text_of(preview)
    assert "you would have 51 strategies" in text_of(save(guest_client, preview, chosen=[0, 1]))
    assert guest.strategies.count() == 49
    save(guest_client, preview)
    assert guest.strategies.count() == 50


def test_a_bad_import_names_its_cause_and_keeps_the_text(guest_client):
    assert "not text in UTF-8" in text_of(upload(guest_client, b"\xff\xd8\xff\xe0"))
    assert "is empty" in text_of(upload(guest_client, b""))
    assert "Choose a file first." in text_of(guest_client.post(PAGE, {"file": ""}))
    assert "The most is 64,000 bytes" in text_of(upload(guest_client, b" " * 64_001))
    assert upload(guest_client, b" " * 70_000).status_code == 413
    answer = guest_client.post(PAGE, {"text": "[oops]"})
    assert (answer.status_code, "[oops]</textarea>" in answer.text) == (422, True)
    assert "cannot be read" in text_of(guest_client.post(PAGE, {"found": "x"}))
    assert not SavedStrategy.objects.exists()


@pytest.mark.parametrize(("raw", "cause"), [(b"\xff", "not UTF-8"), (b"\0", "NUL")])
def test_a_field_of_a_form_for_files_must_still_be_text(guest_client, raw, cause):
    body = b'--b\r\nContent-Disposition: form-data; name="text"\r\n\r\n' + raw + b"\r\n--b--\r\n"
    answer = guest_client.generic("POST", PAGE, body, "multipart/form-data; boundary=b")
    assert re.search(f"The form holds .*{cause}", text_of(answer))


def test_a_deletion_sent_twice_can_still_be_undone(guest, guest_client):
    save_strategy(player=guest, name="A", rules=rules())
    action, fields = form_with(guest_client.get(PAGE), 'name="delete"')
    for _ in range(2):
        page = guest_client.post(action, fields | {"delete": "A"}, follow=True)
    assert counts_of(guest) == {}
    guest_client.post(PAGE, {"undo": re.search(r'name="undo"\s+value="([^"]+)"', page.text)[1]})
    assert counts_of(guest) == {"A": 1}


def test_a_preview_whose_sign_in_has_ended_saves_nothing(guest_client):
    preview = paste(guest_client, A=1)
    guest_client.logout()
    assert "Your sign-in has ended" in text_of(save(guest_client, preview))
    assert not SavedStrategy.objects.exists()


def test_a_scaled_strategy_is_played_and_tried_with_its_base_bet_even_after_an_undo(guest, guest_client):
    preview = paste_blocks(guest_client, "every 1 lose: addToAmount 0.00005")
    save(guest_client, save(guest_client, preview, **{"their-base-0": "0.0001", "our-base-0": "2.50"}))
    undo_deletion(player=guest, deleted=delete_strategy(player=guest, name=guest.strategies.get().name))
    links = [link for link in attributes(guest_client.get(PAGE), "href") if "?banker=2.50&" in link]
    assert sorted(link.partition("?")[0] for link in links) == ["/baccarat", "/lab"]
