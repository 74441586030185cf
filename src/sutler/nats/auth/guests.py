"""The keys that an account has given to other namespaces, each noted on an empty Secret beside the account.

A guest can remove its NatsUser without a revocation, by dropping the finalizer. It cannot remove the note.
"""

import hashlib
from collections.abc import Iterator, Mapping

import msgspec

from sutler.kube.builtin import SECRET_METADATA, SECRETS
from sutler.kube.model import Kind
from sutler.kube.resource import Json
from sutler.kube.store import Entry
from sutler.nats import grants
from sutler.nats.api.account import AnyAccount
from sutler.nats.api.user import NatsUser
from sutler.nats.auth.revoker import Revoker, UserContext
from sutler.nats.protocol import claims, jwt
from sutler.runtime.context import Context

NOTE = "sutler.dev/nats-guest"
LABELS = {"sutler.dev/record": "nats-guest"}


class Guest(msgspec.Struct, frozen=True):
    account: str
    namespace: str
    key: str
    signed: int
    """No JWT of the key is later."""
    client_held: bool


async def note(ctx: UserContext, revoker: Revoker, token: jwt.Token) -> None:
    home, namespace = revoker.account, ctx.obj.namespace
    if home.namespace == namespace or token.issued_at <= max(revoker.void_until(token.subject)):
        return
    digest = hashlib.sha256(f"{token.account}{token.subject}{namespace}".encode()).hexdigest()[:20]
    name = f"{home.name[:180].rstrip('.-')}-guest-{digest}"
    known = ctx.view(SECRET_METADATA, _guest, name, home.namespace)
    signed = max(token.issued_at, known.signed if known else 0)
    guest = Guest(token.account, namespace, token.subject, signed, bool(ctx.obj.spec.public_key))
    uid = ctx.view(revoker.kind, _uid, home.name, home.namespace)
    if guest == known and ctx.view(SECRET_METADATA, _owners, name, home.namespace) == [uid]:
        return
    account = revoker.kind.resource
    metadata = {
        "name": name,
        "namespace": home.namespace,
        "labels": LABELS,
        "annotations": {NOTE: msgspec.json.encode(guest).decode()},
        "ownerReferences": [
            {"apiVersion": account.api_version, "kind": account.kind, "name": home.name, "uid": uid}
        ],
    }
    first = not ctx.env.cache.store(SECRET_METADATA).has(_index, (home.namespace, token.account, namespace))
    ctx.env.cache.wrote(SECRET_METADATA, await ctx.kube.apply(SECRETS, {"metadata": metadata}))
    if first:  # so that the account follows this namespace's grants
        ctx.env.notify((NOTE, token.account))


def of(ctx: Context[AnyAccount], account: str) -> list[Guest]:
    return [guest for _, guest in _notes(ctx, account)]


def unwelcome(ctx: Context[AnyAccount], account: str) -> list[Guest]:
    """Those that no grant admits, whether or not a NatsUser is left to ask for their revocation."""
    ctx.subscribe((NOTE, account))
    guests = of(ctx, account)
    admitted = {
        namespace
        for namespace in {guest.namespace for guest in guests}
        if grants.permitted(ctx, NatsUser, namespace, type(ctx.obj), ctx.obj.key)
    }
    created = ctx.obj.metadata.creation_timestamp
    return [
        guest
        for guest in guests
        if guest.namespace not in admitted
        and not (created and guest.signed < created.timestamp() and grants.may_be_restored_yet(ctx))
    ]


async def forget_revoked(ctx: Context[AnyAccount], account: str, revoked: Mapping[str, int]) -> None:
    for entry, guest in _notes(ctx, account):
        if guest.signed <= claims.revoked_until(revoked, guest.key):
            await ctx.kube.delete(SECRETS, entry.key, version=entry.version)


def _notes(ctx: Context[AnyAccount], account: str) -> list[tuple[Entry, Guest]]:
    """Not tracked: each new guest would cost the account a pass."""
    found = ctx.env.cache.store(SECRET_METADATA).find(_index, (ctx.obj.namespace, account))
    return [(entry, guest) for entry in found if (guest := entry.view(_guest))]


def _guest(secret: Json) -> Guest | None:
    try:
        return msgspec.json.decode(secret["metadata"]["annotations"][NOTE], type=Guest)
    except (KeyError, msgspec.DecodeError):
        return None


def _index(secret: Json) -> Iterator[tuple[str, ...]]:
    if guest := _guest(secret):
        account = secret["metadata"]["namespace"], guest.account
        yield account
        yield *account, guest.namespace


def _owners(secret: Json) -> list[str]:
    return [owner["uid"] for owner in secret["metadata"].get("ownerReferences", ())]


def _uid(account: Kind) -> str:
    return account.metadata.uid
