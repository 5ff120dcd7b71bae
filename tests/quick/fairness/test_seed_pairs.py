import traceback

import pytest
from django.db import DatabaseError, transaction

from fairness import vault
from fairness.seed_pairs import active_seed_pair, rotate_seed_pair
from fairness.seeds import is_standard_seed
from fairness.stream import commitment
from ganbate.refusals import RefusalError
from tests.support.play import assert_books_hold, deal, everything


def test_a_new_player_has_two_committed_seeds(guest):
    seed_pair, seeds = active_seed_pair(guest), vault.read_seeds(guest)
    assert is_standard_seed(seeds.active)
    assert seeds.active != seeds.next
    assert (seed_pair.server_seed_hash, seed_pair.next_server_seed_hash) == (
        commitment(seeds.active),
        commitment(seeds.next),
    )
    assert (seed_pair.nonce, seed_pair.revealed_seed, seed_pair.client_seed_by_server) == (0, "", True)


def test_rotating_reveals_the_seed_and_promotes_the_next(guest):
    deal(guest)
    before = active_seed_pair(guest)
    revealed, active = rotate_seed_pair(player=guest, client_seed=" 頑張って\n")
    assert (commitment(revealed.revealed_seed), revealed.nonce) == (before.server_seed_hash, 1)
    assert active.server_seed_hash == before.next_server_seed_hash
    assert (active.client_seed, active.nonce, active.client_seed_by_server) == ("頑張って", 0, False)
    assert deal(guest).nonce == 0
    assert_books_hold(guest)


@pytest.mark.parametrize("asked", [{"client_seed": ""}, {"client_seed": "x", "next_server_seed_hash": "0" * 64}])
def test_a_refused_rotation_changes_nothing(guest, asked):
    before = everything()
    with pytest.raises(RefusalError):
        rotate_seed_pair(player=guest, **asked)
    assert everything() == before


def test_a_failed_write_keeps_the_seed_out_of_its_error(guest):
    """PostgreSQL would quote the whole failing row."""
    seeds = vault.read_seeds(guest)
    with pytest.raises(DatabaseError, match="withheld") as failure, transaction.atomic():
        vault.store_seeds(guest, vault.ServerSeeds(active=seeds.active, next=None))
    assert seeds.active[:16] not in "".join(traceback.format_exception(failure.value)) + repr(seeds)
