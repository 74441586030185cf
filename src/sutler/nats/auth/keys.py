"""The keys of an operator or account: read from the Secrets that its spec names, or generated once."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any

from sutler.nats.api.keys import Keys, Owner, SeedKey, Signer, generated_seed
from sutler.nats.protocol.nkeys import InvalidKey, KeyPair, Role
from sutler.runtime.context import Context
from sutler.runtime.outcome import Stalled, Waiting
from sutler.runtime.reader import Reader
from sutler.runtime.secrets import Secret

GENERATED_FOR = "auth.nats.mikluko.io/generated-for"
GENERATED = "sutler.dev/generated-seeds"
"""On the resource, so that even without a status it knows a lost seed from one that never was."""


@dataclass(frozen=True)
class KeySet:
    identity: KeyPair | None
    """None if it is kept offline."""
    signing: tuple[Signer, ...]
    retiring: frozenset[str]
    brand_new: bool = False
    """The identity was made in this pass, so nobody else has heard of it."""
    inherited: bool = False
    """A generated seed is older than the resource, so an earlier one has used it."""

    @property
    def listed(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(signer.public_key for signer in self.signing))

    @property
    def wanted(self) -> Signer:
        return next(signer for signer in self.signing if signer.public_key not in self.retiring)

    def find(self, public_key: str | None) -> Signer | None:
        return next((signer for signer in self.signing if signer.public_key == public_key), None)


async def load_keys(ctx: Context[Any], owner: Owner, keys: Keys | None, offline: bool) -> KeySet:
    keys, role = keys or Keys(), Role.OPERATOR if owner == "operator" else Role.ACCOUNT
    if keys.signing and all(key.retiring for key in keys.signing):
        raise Stalled("InvalidJWT", "every key in spec.keys.signing is retiring; add one that is not")
    identity, brand_new, generated = None, False, []
    signing, retiring = [], set()
    for key in keys.signing:
        pair = await read(ctx, key.secret_key_ref, role)
        signing.append(Signer(public_key=pair.public_key, secret_key_ref=key.secret_key_ref))
        retiring |= {pair.public_key} if key.retiring else set()
    if keys.identity:
        identity = await read(ctx, keys.identity.secret_key_ref, role)
    elif not offline:
        generated.append(generated_seed(ctx.obj.name, owner, "identity"))
        identity, brand_new = await _generated(ctx, owner, generated[-1], role, bool(ctx.status.public_key))
    if not signing:
        generated.append(generated_seed(ctx.obj.name, owner, "signing-1"))
        pair, _ = await _generated(ctx, owner, generated[-1], role, False)
        signing.append(Signer(public_key=pair.public_key, secret_key_ref=generated[-1]))
    await _note(ctx, generated)

    inherited = any([await _predates(ctx, place) for place in generated])
    found = KeySet(identity, tuple(signing), frozenset(retiring), brand_new, inherited)
    if len(found.listed) < len(signing) or (identity and identity.public_key in found.listed):
        raise Stalled("InvalidKeys", "two entries of spec.keys hold the same seed; give each its own")
    return found


async def never_had_identity(ctx: Context[Any], owner: Owner) -> bool:
    """Whether no identity was generated for this very resource, and none is left from an earlier one."""
    name = generated_seed(ctx.obj.name, owner, "identity").name
    if f"{ctx.obj.namespace}/{name}" in _noted(ctx) or await ctx.secret(name):
        return False
    return await ctx.secret(name, fresh=True) is None


async def read(reader: Reader, place: SeedKey, role: Role, namespace: str | None = None) -> KeyPair:
    secret = await reader.secret(place.name, namespace)
    if secret is None:
        where = f"{namespace}/{place.name}" if namespace else place.name
        raise Waiting("KeysPending", f"Secret {where} does not exist; create it, with a seed in {place.key}")
    return _parse(secret, place, role)


async def read_signer(reader: Reader, signer: Signer, role: Role, namespace: str) -> KeyPair:
    if await reader.secret(signer.secret_key_ref.name, namespace) is None:
        raise Waiting(
            "KeysPending",
            f"Secret {namespace}/{signer.secret_key_ref.name} with the signing key is gone; restore it, "
            f"or put a new seed in another Secret and list that in the {role}'s spec.keys.signing",
        )
    pair = await read(reader, signer.secret_key_ref, role, namespace)
    if pair.public_key != signer.public_key:
        message = (
            f"Secret {namespace}/{signer.secret_key_ref.name} no longer holds the key {signer.public_key}"
        )
        raise Waiting("KeysPending", message)
    return pair


def _parse(secret: Secret, place: SeedKey, role: Role) -> KeyPair:
    if place.key not in secret.data:
        raise Waiting("KeysPending", f"Secret {secret.key} has no key {place.key}; add it, or name another")
    try:
        return KeyPair.from_seed(secret.data[place.key], role)
    except InvalidKey as error:
        raise Stalled("InvalidKeys", f"key {place.key} of Secret {secret.key} is unusable: {error}") from None


async def _generated(
    ctx: Context[Any], owner: Owner, place: SeedKey, role: Role, had_one: bool
) -> tuple[KeyPair, bool]:
    mark = f"{owner}/{ctx.obj.name}"
    if len(place.name) > 253:
        raise Stalled("InvalidKeys", "the name is too long to name Secrets after; use one of 229 characters")
    secret = await ctx.secret(place.name)
    if secret is None and (had_one or f"{ctx.obj.namespace}/{place.name}" in _noted(ctx)):
        secret = await ctx.secret(place.name, fresh=True)
        if secret is None:
            raise Stalled(
                "SeedLost",
                f"the generated Secret {place.name} is gone, and is never made again; "
                "restore it from a backup, or put a seed in another Secret and name that in spec.keys",
            )
    if secret is None:
        pair = KeyPair.generate(role)
        metadata = {"name": place.name, "namespace": ctx.obj.namespace, "annotations": {GENERATED_FOR: mark}}
        await ctx.store_secret(Secret(metadata, {place.key: pair.seed.encode()}))
        return pair, True
    if secret.annotations.get(GENERATED_FOR) != mark:
        raise Stalled(
            "SecretConflict",
            f"Secret {secret.key} exists and was not generated for this resource; "
            "delete it, or name it in spec.keys if it holds the seed",
        )
    return _parse(secret, place, role), False


async def _predates(ctx: Context[Any], place: SeedKey) -> bool:
    secret, created = await ctx.secret(place.name), ctx.obj.metadata.creation_timestamp
    return bool(secret and created and datetime.fromisoformat(secret.metadata["creationTimestamp"]) < created)


def _noted(ctx: Context[Any]) -> set[str]:
    return set(ctx.obj.metadata.annotations.get(GENERATED, "").split())


async def _note(ctx: Context[Any], generated: list[SeedKey]) -> None:
    names = {f"{ctx.obj.namespace}/{place.name}" for place in generated}
    if names != _noted(ctx):
        await ctx.patch({"metadata": {"annotations": {GENERATED: " ".join(sorted(names)) or None}}})
