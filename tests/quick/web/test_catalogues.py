import pytest
from babel.messages import Catalog
from django.conf import settings
from django.utils.translation import to_locale

from tests.support.pseudo_language import catalogues


def test_every_language_has_every_message_and_is_compiled(capsys):
    assert catalogues.main(only_check=True) == 0, capsys.readouterr().out
    folders = {path.parent.name for path in catalogues.FOLDER.glob("*/LC_MESSAGES")}
    assert folders == {to_locale(code) for code, _ in settings.LANGUAGES if code != "en"}


ENGLISH = 'Pay %(sum)s. <a href="%(url)s">More</a>'


@pytest.mark.parametrize(
    ("translations", "fault"),
    [
        ({ENGLISH: '<a href="%(url)s">詳細</a> %(sum)s'}, None),
        ({}, "is missing"),
        ({ENGLISH: ""}, "is missing"),
        ({ENGLISH: '<a href="%(url)s">詳細</a> %(sum)s', "Gone": "旧"}, "is stale"),
        ({ENGLISH: '<a href="%(url)s">詳細</a> %(total)s'}, "has other placeholders"),
        ({ENGLISH: "%(url)s %(sum)s"}, "has other placeholders"),
        ({ENGLISH: '<a href="%(url)s">詳細</a> %(sum)s 5%'}, "has other placeholders"),
    ],
)
def test_the_check_names_what_is_wrong_with_a_message(translations, fault):
    source, japanese = Catalog(), Catalog("ja")
    source.add(ENGLISH)
    for english, translation in translations.items():
        japanese.add(english, translation)
    found = list(catalogues.faults(japanese, source, "django"))
    assert [each.startswith(fault) for each in found] == ([True] if fault else [])
