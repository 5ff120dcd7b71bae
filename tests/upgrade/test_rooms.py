"""A room as version 2 stored it."""

import pytest
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from casino.models import Member
from casino.rooms import hosting
from tests.support.rooms import play_round, room_of, run_out_the_clock

VERSION_2 = ("casino", "0006_notice")


@pytest.mark.django_db(transaction=True)
def test_its_members_keep_their_totals_and_last_rounds_and_play_on():
    room, ana, ben, cy = room_of("Ana", "Ben", "Cy")
    ana.bet(tie=100, ready=True)
    ben.bet(tie=100, ready=True)
    cy.bet(ready=True)
    for friend in (ana, ben, cy):
        friend.send_share()
    ana.bet(tie=100)
    ana.send_share()
    cy.send_share()
    run_out_the_clock(room)
    cy.bet(tie=100)
    totals = list(Member.objects.order_by("pk").values_list("net_cents"))
    try:
        stored = MigrationExecutor(connection).migrate([VERSION_2]).apps.get_model("casino", "Member")
        stored.objects.filter(unseated="left_out").update(seat=None)
    finally:
        call_command("migrate", verbosity=0)

    assert [friend.member.last_own_round for friend in (ana, ben, cy)] == [1, 0, None]
    assert list(Member.objects.order_by("pk").values_list("net_cents")) == totals
    assert hosting.memberships_of(ben.player) == [ben.member]
    assert play_round(ana, cy).number == 2
    assert ben.sit().member.seat == 2
