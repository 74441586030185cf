import pytest

from sutler.nats.auth.account.signing import MAX_CLOSED_REVOCATIONS, closed_in_advance
from sutler.nats.protocol import claims, jwt
from sutler.nats.protocol.nkeys import KeyPair, Role


@pytest.mark.parametrize("count", [2, MAX_CLOSED_REVOCATIONS + 1])
def test_the_closed_jwt_keeps_every_user_revoked(count):
    operator, revoked = KeyPair.generate(Role.OPERATOR), {f"U{n:055}": 100 + n for n in range(count)}
    account = claims.Account(KeyPair.generate(Role.ACCOUNT).public_key, "shop", revocations=revoked)
    closed = claims.Account.of(closed_in_advance(jwt.sign(account.claims(), operator, 5000), operator))
    assert closed.is_closed
    assert len(closed.revocations) <= MAX_CLOSED_REVOCATIONS
    assert all(claims.revoked_until(closed.revocations, user) >= up_to for user, up_to in revoked.items())
