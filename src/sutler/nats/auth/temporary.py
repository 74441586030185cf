"""Short-lived logins with which Sutler cleans up in an account after the tenant's own user has gone."""

import hmac
from collections.abc import Iterator
from typing import Any, NamedTuple

from sutler.kube.resource import Key
from sutler.nats import grants
from sutler.nats.api.account import NatsAccount
from sutler.nats.api.keys import Signer
from sutler.nats.api.operator import NatsOperator
from sutler.nats.api.user import NatsUser
from sutler.nats.auth import views
from sutler.nats.auth.keys import read_signer
from sutler.nats.protocol import claims, jwt
from sutler.nats.protocol.creds import Creds
from sutler.nats.protocol.nkeys import KeyPair, Role
from sutler.nats.protocol.permissions import UserPermissions
from sutler.runtime.context import Context
from sutler.runtime.rbac import READS_SECRETS, reads

TEMPORARY_RBAC = (reads(NatsAccount), reads(NatsOperator), READS_SECRETS, grants.READS_GRANTS)
LIFETIME_SECONDS = 60


class _Account(NamedTuple):
    key: Key
    operator: Key
    deleting: bool
    signer: Signer
    signing_keys: tuple[str, ...]
    all_revoked_until: int


def cleanup_key(operator_signer: KeyPair, account: str) -> KeyPair:
    """A signing key that an account lists while its deletion waits, since its own seeds may be gone.

    It follows from the operator's signing key, which could give the account any key anyway.
    """
    seed = hmac.digest(operator_signer.seed.encode(), f"cleanup {account}".encode(), "sha256")
    return KeyPair(Role.ACCOUNT, seed)


async def temporary_creds(
    ctx: Context[Any], account: str, namespace: str, permissions: UserPermissions
) -> Creds | None:
    """A new user of the account with this public key, stored nowhere.

    None unless the account is in service, and `namespace` could make a NatsUser of it.
    Raises NotReady while no seed can be read.
    """
    for found in ctx.find(NatsAccount, _account, _public_key, account):
        if grants.permitted(ctx, NatsUser, namespace, NatsAccount, found.key):
            signer, key = await _signer(ctx, found, account), KeyPair.generate(Role.USER)
            issued = max(int(ctx.now.timestamp()), found.all_revoked_until + 1)
            wanted = claims.user(key.public_key, "sutler-cleanup", account, permissions)
            return Creds(jwt.sign(wanted, signer, issued, issued + LIFETIME_SECONDS), key)
    return None


async def _signer(ctx: Context[Any], found: _Account, account: str) -> KeyPair:
    operator = ctx.view(NatsOperator, views.operator_view, found.operator.name, found.operator.namespace)
    if found.deleting and operator and operator.signer:
        key = cleanup_key(
            await read_signer(ctx, operator.signer, Role.OPERATOR, operator.key.namespace), account
        )
        if key.public_key in found.signing_keys:
            return key
    return await read_signer(ctx, found.signer, Role.ACCOUNT, found.key.namespace)


def _public_key(account: NatsAccount) -> Iterator[str]:
    if account.status.public_key:
        yield account.status.public_key


def _account(account: NatsAccount) -> _Account | None:
    token, signer = views.token_in(account.status.jwt), account.status.signer
    if token is None or signer is None:
        return None
    revoked = claims.revocations(token).get(claims.ALL_USERS, 0)
    keys = claims.signing_keys(token)
    return _Account(account.key, views.operator_of(account), account.deleting, signer, keys, revoked)
