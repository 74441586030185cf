"""Reads all that the plan for a NatsUser needs."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace

from sutler.credentials.ledger import Ledger
from sutler.credentials.observe import observe_rotation
from sutler.credentials.policy import Policy
from sutler.credentials.rotation import RotationSnapshot
from sutler.kube.resource import Key
from sutler.nats.api.keys import Signer
from sutler.nats.api.operator import NatsOperator
from sutler.nats.api.user import NatsUser, NatsUserStatus
from sutler.nats.auth import revocations, user_records, views
from sutler.nats.auth.failures import NotFound, NotSigned
from sutler.nats.auth.keys import read_signer
from sutler.nats.auth.reasons import UserReason
from sutler.nats.auth.user_index import UserIndex
from sutler.nats.auth.user_records import StoredRecord
from sutler.nats.protocol import creds, jwt
from sutler.nats.protocol.creds import Creds
from sutler.nats.protocol.nkeys import KeyPair, Role
from sutler.runtime.context import Context
from sutler.runtime.outcome import NotReady, Waiting
from sutler.runtime.secrets import Secret

UserContext = Context[NatsUser]


@dataclass(frozen=True, kw_only=True)
class KeySnapshot:
    """A user's keys: enough to revoke them."""

    user: NatsUser
    status: NatsUserStatus
    secrets: Sequence[Secret] = ()
    """Its creds Secrets, if it is to have none any more."""
    revoked: views.RevocationView | None = None
    """What its account revokes. None if there is no account."""
    owners: Mapping[str, Sequence[Key]] = field(default_factory=dict)
    """For each key in this snapshot, the account's users that have it, oldest first."""


@dataclass(frozen=True, kw_only=True)
class UserSnapshot(KeySnapshot):
    account: views.AccountView
    account_key: str
    signer: Signer
    operator_uid: str | None
    """None if the NatsOperator is missing."""
    rotation: RotationSnapshot
    token: jwt.Token | None = None
    """The current JWT, from the Secret or from status.jwt."""
    user_key: KeyPair | None = None
    """The seed in the Secret."""
    record: StoredRecord | None = None
    inherited: Sequence[StoredRecord] = ()
    """The restored records of a predecessor with this name and other UIDs. This user takes them over."""
    former_owners: Sequence[Key] = ()
    """The users that have yet to see the key in the Secret, or in spec.publicKey, revoked."""
    signing_key: KeyPair | None = None
    """The signer's seed. Only `with_signing_key` reads it."""
    blocked: NotReady | None = None
    """Why no new JWT can be signed or stored."""


async def observe(ctx: UserContext) -> UserSnapshot:
    """Raises NotReady unless the account can have users."""
    user, kind, key = ctx.obj, ctx.obj.account_kind, ctx.obj.account
    account = views.resolve(ctx, kind, views.account_view, key)
    if not account.admitted:
        message = f"no grant admits {kind.resource.kind} {key} to its NatsOperator"
        raise Waiting(UserReason.ACCOUNT_NOT_ADMITTED, message)
    if account.public_key is None or account.signer is None:
        raise NotSigned(kind, key)

    if user.spec.public_key:
        found, token, claimed = None, views.token_in(ctx.status.jwt), user.spec.public_key.strip()
        secrets, annotations = await _own_secrets(ctx) if user.credential else [], user.metadata.annotations
        rotation = RotationSnapshot(
            Policy.read(annotations), Ledger.read(annotations) or Ledger(issued_at=ctx.now)
        )
    else:
        secret, found = await _stored_creds(ctx)
        token, claimed = (found.token, found.token.subject) if found else (None, "")
        secrets, rotation = [], observe_rotation(ctx, secret)

    operator = account.operator
    origin = ctx.view(NatsOperator, views.origin, operator.name, operator.namespace)
    record = user_records.read(ctx, user_records.secret_key(operator, account.public_key, user))
    restored = user_records.restored_for(ctx, operator, account.public_key)
    inherited = [each for each in restored if not record or each.secret != record.secret]
    keys = [
        *(key for each in inherited for key in each.record.keys),
        claimed,
        *map(revocations.ledger_key, rotation.ledger.retired),
        *(record.record.keys if record else ()),
    ]
    contested = claimed and (user.spec.public_key or claimed != ctx.status.public_key)
    return UserSnapshot(
        **vars(_key_snapshot(ctx, secrets, keys)),
        account=account,
        account_key=account.public_key,
        signer=account.signer,
        operator_uid=origin.uid if origin else None,
        rotation=rotation,
        token=token,
        user_key=found.key if found else None,
        record=record,
        inherited=inherited,
        former_owners=UserIndex.of_user(ctx, user).former_owners(claimed) if contested else (),
        blocked=None if origin else NotFound(NatsOperator, operator),
    )


async def with_signing_key(ctx: UserContext, snapshot: UserSnapshot) -> UserSnapshot:
    """Adds the signer's seed, or why it cannot be read. Users that sign nothing don't watch that Secret."""
    try:
        key = await read_signer(ctx, snapshot.signer, Role.ACCOUNT, ctx.obj.account.namespace)
    except NotReady as failure:
        return replace(snapshot, blocked=failure)
    return replace(snapshot, signing_key=key)


async def observe_keys(ctx: UserContext) -> KeySnapshot:
    """For a user that is deleted or has lost its grant."""
    return _key_snapshot(ctx, await _own_secrets(ctx), ())


def creds_in(secret: Secret | None, entry: str) -> Creds | None:
    """Tries `entry` first and then the others, since the spec may have named another before."""
    data = secret.data if secret else {}
    for name in sorted(data, key=lambda name: name != entry):
        with suppress(creds.InvalidCreds):
            return creds.parse(data[name])
    return None


def _key_snapshot(ctx: UserContext, secrets: Sequence[Secret], more_keys: Iterable[str]) -> KeySnapshot:
    user, status, index = ctx.obj, ctx.status.model_copy(), UserIndex.of_user(ctx, ctx.obj)
    keys = {status.public_key or "", *more_keys}
    retired = list(status.credential.previous if status.credential else ())
    for secret in secrets:
        keys |= {found.token.subject} if (found := creds_in(secret, user.creds_place.key)) else set()
        retired += ledger.retired if (ledger := Ledger.read(secret.annotations)) else ()
    keys.update(map(revocations.ledger_key, retired))
    # Neither the account's JWT nor the user's own key is watched: that would wake every user, or cost memory.
    unwatched = status.public_key if user.secret_name else None
    account = ctx.env.cache.store(user.account_kind).get(user.account)
    return KeySnapshot(
        user=user,
        status=status,
        secrets=secrets,
        revoked=account.view(views.revocation_view) if account else None,
        owners={key: index.owners(key, watch=key != unwatched) for key in keys if key},
    )


async def _own_secrets(ctx: UserContext) -> list[Secret]:
    """The creds Secret that the spec names, and the earlier one if the spec has changed."""
    last = ctx.obj.credential
    names = dict.fromkeys(filter(None, (ctx.obj.secret_name, last.secret if last else None)))
    found = [await ctx.secret(name) for name in names]
    return [secret for secret in found if secret and ctx.owns(secret.metadata)]


async def _stored_creds(ctx: UserContext) -> tuple[Secret | None, Creds | None]:
    place = ctx.obj.creds_place

    async def read() -> tuple[Secret | None, Creds | None]:
        secret = await ctx.own_secret(place.name) or next(iter(await _own_secrets(ctx)), None)
        return secret, creds_in(secret, place.key)

    secret, found = await read()
    if ctx.status.public_key in (None, found and found.token.subject):
        return secret, found
    await ctx.secret(place.name, fresh=True)  # a stale cache must not get a key revoked
    return await read()
