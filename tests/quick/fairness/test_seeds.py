import pytest

from fairness import seeds
from ganbate.refusals import RefusalError

HEX = "ab" * 32


@pytest.mark.parametrize("wrapped", ["{}", " {} ", "{}\r\n", '"{}"', "'{}'\n", "“{}”", "`{}`", "\ufeff{}\u00a0"])
@pytest.mark.parametrize("digits", [HEX, HEX.upper()])
@pytest.mark.parametrize("read", [seeds.read_server_seed, seeds.read_commitment])
def test_pasted_hex_is_tidied(read, digits, wrapped):
    assert read(wrapped.format(digits)) == HEX


@pytest.mark.parametrize("seed", [" Hello ", "ABCDEF", '"quoted"', "x" * 256])
def test_a_server_seed_of_another_shape_is_kept_as_typed(seed):
    assert seeds.read_server_seed(seed) == seed


@pytest.mark.parametrize(
    ("typed", "seed"),
    [
        (" a b\t\r\n", "a b"),
        ("\u00a0a\u3000", "\u00a0a\u3000"),
        ('"A"', '"A"'),
        ("🎴" * 64, "🎴" * 64),
        ("e\u0301", "e\u0301"),
    ],
)
def test_a_client_seed_loses_only_ascii_space(typed, seed):
    assert seeds.read_client_seed(typed) == seed


@pytest.mark.parametrize(
    ("typed", "nonce"),
    [("0", 0), (" 12\n", 12), ("007", 7), ("1,234", 1234), ("１２", 12), ('"3"', 3), ("9007199254740991", 2**53 - 1)],
)
def test_nonces(typed, nonce):
    assert seeds.read_nonce(typed) == nonce


@pytest.mark.parametrize("typed", ["١٢٣٤", "۱٬۲۳۴", "१,२३४", "１，２３４", "1'234", "1\u202f234", "'#1234'"])
def test_a_nonce_is_read_in_any_script(typed):
    assert seeds.read_nonce(typed) == 1234


@pytest.mark.parametrize(
    ("read", "typed", "cause"),
    [
        (seeds.read_client_seed, " ", "has 0"),
        (seeds.read_client_seed, "x" * 65, "has 65"),
        (seeds.read_client_seed, "a\tb", r"U\+0009"),
        (seeds.read_client_seed, "a\x85", r"U\+0085"),
        (seeds.read_client_seed, "\x1fa", r"U\+001F"),
        (seeds.read_client_seed, "\ud800", "surrogate"),
        (seeds.read_server_seed, "  ", "Enter the server seed"),
        (seeds.read_server_seed, "x" * 257, "at most 256"),
        (seeds.read_commitment, HEX[1:], "has 63"),
        (seeds.read_commitment, HEX[1:] + "g", "holds “g”"),
        (seeds.read_nonce, "-1", "not a nonce"),
        (seeds.read_nonce, "1.5", "not a nonce"),
        (seeds.read_nonce, "1,5", "not a nonce"),
        (seeds.read_nonce, "١٫٢٣٤", "not a nonce"),
        (seeds.read_nonce, str(2**53), "too large"),
        (seeds.read_nonce, "9" * 5000, "too large"),
    ],
    ids=lambda value: ascii(value)[:24] if isinstance(value, str) else None,
)
def test_a_refusal_names_the_cause(read, typed, cause):
    with pytest.raises(RefusalError, match=cause):
        read(typed)
