import pytest
from django.db import connection

from casino.operations.audit.players import audit_database
from tests.support.play import deal

pytestmark = pytest.mark.skipif(connection.vendor != "postgresql", reason="Only PostgreSQL has sequences.")


def findings_after(statement):
    findings = []
    with connection.cursor() as cursor:
        cursor.execute(statement)
    audit_database(findings.append)
    return findings


def test_a_sequence_that_lags_its_table_is_found_with_its_repair(guest):
    key = deal(guest).pk
    assert findings_after(f"SELECT setval('casino_deal_id_seq', {key + 1}, false)") == []
    (finding,) = findings_after(f"SELECT setval('casino_deal_id_seq', {key}, false)")
    assert finding.startswith(f"sequences, casino_deal: the next id is {key}, but its rows reach {key};")
    assert findings_after(finding.partition(" run ")[2]) == []
    assert deal(guest).pk == key + 1


def test_a_table_without_its_sequence_is_found(db):
    findings = findings_after("ALTER TABLE casino_receipt ALTER COLUMN id DROP IDENTITY")
    assert findings == ["sequences, casino_receipt: id has no sequence"]
