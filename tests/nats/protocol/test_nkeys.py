import nkeys as reference
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sutler.nats.protocol import nkeys
from sutler.nats.protocol.nkeys import InvalidKey, KeyPair, Role

keys = st.builds(KeyPair, st.sampled_from(Role), st.binary(min_size=32, max_size=32))
seeded = settings(derandomize=True, deadline=None, max_examples=50)
BASE32 = "ABCDEFGHIJKLMNOPQRSTUVWXYZ234567"


@seeded
@given(keys, st.binary())
def test_keys_and_signatures_equal_those_of_the_nkeys_library(key, message):
    theirs = reference.from_seed(key.seed.encode())
    assert theirs.public_key.decode() == key.public_key
    assert theirs.sign(message) == key.sign(message)
    assert nkeys.verify(key.public_key, message, key.sign(message))
    assert not nkeys.verify(key.public_key, message + b"x", key.sign(message))


@seeded
@given(keys, st.integers(0, 56), st.integers(1, 31))
def test_one_wrong_character_in_a_seed_is_noticed(key, position, shift):
    seed = list(key.seed)
    seed[position] = BASE32[(BASE32.index(seed[position]) + shift) % 32]
    with pytest.raises(InvalidKey):
        KeyPair.from_seed("".join(seed), key.role)


@pytest.mark.parametrize(
    "form",
    [
        "{}",
        "{}\n",
        "\ufeff{}\r\n",
        "  {} \n\n",
        "** IMPORTANT **\nSeeds are secret.\n\n-----BEGIN ACCOUNT NKEY SEED-----\n{}\n------END------\n",
    ],
)
def test_a_seed_is_read_however_it_was_saved(form):
    key = KeyPair.generate(Role.ACCOUNT)
    assert KeyPair.from_seed(form.format(key.seed).encode(), Role.ACCOUNT).public_key == key.public_key


def test_errors_name_the_cause_and_never_the_seed():
    key, other = KeyPair.generate(Role.USER), KeyPair.generate(Role.USER)
    for text, cause in [
        (key.seed, "kind user, where kind account"),
        (key.public_key, "holds a public key"),
        (key.seed[:-2], "holds no seed"),
        (key.seed.encode("utf-16"), "UTF-8"),
        (f"{key.seed}\n{other.seed}", "2 seeds"),
    ]:
        with pytest.raises(InvalidKey, match=cause) as caught:
            KeyPair.from_seed(text, Role.ACCOUNT)
        assert key.seed[:20] not in str(caught.value)
    assert key.seed not in repr(key)


def test_public_keys_are_checked():
    key = KeyPair.generate(Role.USER)
    nkeys.check_public_key(key.public_key, Role.USER)
    swapped = key.public_key[:-1] + ("A" if key.public_key[-1] != "A" else "B")
    for text, cause in [(key.seed, "is a seed"), (swapped, "checksum"), ("U", "56 characters")]:
        with pytest.raises(InvalidKey, match=cause):
            nkeys.check_public_key(text, Role.USER)
    with pytest.raises(InvalidKey, match="kind account is needed"):
        nkeys.check_public_key(key.public_key, Role.ACCOUNT)
