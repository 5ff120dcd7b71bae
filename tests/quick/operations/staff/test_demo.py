import pytest
from django.core.management import CommandError, call_command

from casino.models import DailyTotal, Deal
from ganbate.accounts.models import Player
from tests.support.play import assert_books_hold

pytestmark = pytest.mark.django_db


def test_the_demo_fills_an_empty_database_with_sound_books(monkeypatch):
    monkeypatch.setattr("casino.management.commands.demo.migrate", lambda: None)
    call_command("demo", players=3, deals=200, days=5)
    assert (Deal.objects.count(), DailyTotal.objects.values("day").distinct().count() >= 4) == (200, True)
    for player in Player.objects.all():
        assert_books_hold(player)
    with pytest.raises(CommandError, match="already has deals"):
        call_command("demo")
