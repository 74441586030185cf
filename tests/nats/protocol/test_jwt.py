import base64
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sutler.nats.protocol import creds, jwt
from sutler.nats.protocol.nkeys import KeyPair, Role

SIGNER = KeyPair(Role.ACCOUNT, bytes(32))
USER = KeyPair(Role.USER, bytes(range(32)))
TOKEN = jwt.sign(jwt.Claims(USER.public_key, "app", {"type": "user", "version": 2}), SIGNER, 100)
seeded = settings(derandomize=True, deadline=None, max_examples=50)
bodies = st.dictionaries(st.text(), st.text() | st.integers(-1, 2**62) | st.lists(st.text()), max_size=4)


@seeded
@given(st.text(), bodies, st.integers(1, 2**40), st.none() | st.integers(1, 2**40))
def test_a_signed_jwt_reads_back(name, body, issued_at, expires_at):
    token = jwt.sign(jwt.Claims(USER.public_key, name, body), SIGNER, issued_at, expires_at)
    assert jwt.decode(token.text) == token


def test_a_jwt_cut_anywhere_is_refused():
    for length in range(len(TOKEN.text)):
        with pytest.raises(jwt.InvalidJWT):
            jwt.decode(TOKEN.text[:length])


def test_a_payload_under_another_signature_is_refused():
    other = jwt.sign(jwt.Claims(USER.public_key, "admin", TOKEN.nats), SIGNER, 100)
    with pytest.raises(jwt.InvalidJWT, match="signature"):
        jwt.decode(f"{other.text.rpartition('.')[0]}.{TOKEN.text.rpartition('.')[2]}")


def test_two_bodies_signed_in_one_second_have_different_ids():
    def jti(body):
        payload = jwt.sign(jwt.Claims("A", "a", body), SIGNER, 1).text.split(".")[1]
        return json.loads(base64.urlsafe_b64decode(payload + "=="))["jti"]

    assert jti({"revocations": {"U1": 1}}) != jti({"revocations": {"U2": 1}})


def test_banners_and_wrapped_lines_are_read():
    wrapped = f"{TOKEN.text[:60]}\r\n  {TOKEN.text[60:]}"
    assert jwt.decode(f"-----BEGIN NATS USER JWT-----\r\n{wrapped}\r\n------END NATS USER JWT------") == TOKEN


def test_the_wrong_type_and_an_outsized_jwt_are_named():
    with pytest.raises(jwt.InvalidJWT, match="type user, where operator"):
        jwt.decode(TOKEN.text, "operator")
    with pytest.raises(jwt.InvalidJWT, match="longer than"):
        jwt.decode("a" * (jwt.MAX_BYTES + 1))


@pytest.mark.parametrize(
    "save",
    [str, str.strip, lambda text: "\ufeff" + text.replace("\n", "\r\n"), lambda t: t.replace("\n", " \n\n")],
)
def test_creds_are_read_however_they_were_saved(save):
    parsed = creds.parse(save(creds.Creds(TOKEN, USER).render()).encode())
    assert (parsed.token, parsed.key.seed) == (TOKEN, USER.seed)


def test_unusable_creds_name_the_cause():
    good = creds.Creds(TOKEN, USER).render()
    for text, cause in [
        (TOKEN.text, "not a creds file"),
        (good.replace(TOKEN.text, TOKEN.text[:-9]), "JWT block"),
        (good.replace(USER.seed, SIGNER.seed), "seed block"),
        (good.replace(USER.seed, KeyPair.generate(Role.USER).seed), "different users"),
    ]:
        with pytest.raises(creds.InvalidCreds, match=cause):
            creds.parse(text)
