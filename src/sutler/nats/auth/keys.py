"""The keys of an operator or account: read from the Secrets that its spec names, or generated once."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any

from sutler.nats import labels
from sutler.nats.api.account import AnyAccount
from sutler.nats.api.keys import Keys, Owner, SeedKey, Signer, generated_seed
from sutler.nats.api.operator import NatsOperator
from sutler.nats.auth.reasons import KeyReason, SigningReason
from sutler.nats.protocol.nkeys import InvalidKey, KeyPair, Role
from sutler.runtime.context import Context
from sutler.runtime.outcome import Stalled, Waiting
from sutler.runtime.reader import Reader
from sutler.runtime.reasons import CommonReason
from sutler.runtime.secrets import Secret

_OWNERS: dict[str, Owner] = {
    "NatsOperator": "operator",
    "NatsSystemAccount": "systemaccount",
    "NatsAccount": "account",
}


@dataclass(frozen=True)
class KeySet:
    identity: KeyPair | None
    """None if it is kept offline."""
    signing: tuple[Signer, ...]
    retiring: frozenset[str]
    brand_new: bool = False
    """The identity was generated just now, so no server can know it."""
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


async def load_keys(ctx: Context[Any], offline: bool) -> KeySet:
    """The keys of `ctx.obj`. With `offline`, no identity is generated."""
    owner, keys = _OWNERS[ctx.obj.resource.kind], _checked(ctx.obj.spec.keys)
    role = Role.OPERATOR if owner == "operator" else Role.ACCOUNT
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
    await _list_generated(ctx, generated)

    inherited = any([await _predates(ctx, place) for place in generated])
    found = KeySet(identity, tuple(signing), frozenset(retiring), brand_new, inherited)
    if len(found.listed) < len(signing) or (identity and identity.public_key in found.listed):
        raise Stalled(
            KeyReason.INVALID_KEYS, "two entries of spec.keys hold the same seed; give each its own"
        )
    return found


def keys_by_name(obj: NatsOperator | AnyAccount) -> KeySet:
    """For `sutler plan`, which reads no seeds: SECRET/ENTRY stands in for each signing key's public key."""
    places = [(key.secret_key_ref, key.retiring) for key in _checked(obj.spec.keys).signing]
    places = places or [(generated_seed(obj.name, _OWNERS[obj.resource.kind], "signing-1"), False)]
    signers = [
        (Signer(public_key=f"{place.name}/{place.key}", secret_key_ref=place), old) for place, old in places
    ]
    return KeySet(
        None, tuple(each for each, _ in signers), frozenset(each.public_key for each, old in signers if old)
    )


async def never_had_identity(ctx: Context[Any]) -> bool:
    """Whether no identity was generated for this very resource, and none is left from an earlier one."""
    name = generated_seed(ctx.obj.name, _OWNERS[ctx.obj.resource.kind], "identity").name
    if f"{ctx.obj.namespace}/{name}" in _generated_before(ctx) or await ctx.secret(name):
        return False
    return await ctx.secret(name, fresh=True) is None


async def read(reader: Reader, place: SeedKey, role: Role, namespace: str | None = None) -> KeyPair:
    secret = await reader.secret(place.name, namespace)
    if secret is None:
        where = f"{namespace}/{place.name}" if namespace else place.name
        raise Waiting(
            KeyReason.KEYS_PENDING, f"Secret {where} does not exist; create it, with a seed in {place.key}"
        )
    return _parse(secret, place, role)


async def read_signer(reader: Reader, signer: Signer, role: Role, namespace: str) -> KeyPair:
    if await reader.secret(signer.secret_key_ref.name, namespace) is None:
        raise Waiting(
            KeyReason.KEYS_PENDING,
            f"Secret {namespace}/{signer.secret_key_ref.name} with the signing key is gone; restore it, "
            f"or put a new seed in another Secret and list that in the {role}'s spec.keys.signing",
        )
    pair = await read(reader, signer.secret_key_ref, role, namespace)
    if pair.public_key != signer.public_key:
        message = (
            f"Secret {namespace}/{signer.secret_key_ref.name} no longer holds the key {signer.public_key}"
        )
        raise Waiting(KeyReason.KEYS_PENDING, message)
    return pair


def _checked(keys: Keys | None) -> Keys:
    if keys and keys.signing and all(key.retiring for key in keys.signing):
        raise Stalled(
            KeyReason.INVALID_JWT, "every key in spec.keys.signing is retiring; add one that is not"
        )
    return keys or Keys()


def _parse(secret: Secret, place: SeedKey, role: Role) -> KeyPair:
    if place.key not in secret.data:
        raise Waiting(
            KeyReason.KEYS_PENDING, f"Secret {secret.key} has no key {place.key}; add it, or name another"
        )
    try:
        return KeyPair.from_seed(secret.data[place.key], role)
    except InvalidKey as error:
        raise Stalled(
            KeyReason.INVALID_KEYS, f"key {place.key} of Secret {secret.key} is unusable: {error}"
        ) from None


async def _generated(
    ctx: Context[Any], owner: Owner, place: SeedKey, role: Role, had_one: bool
) -> tuple[KeyPair, bool]:
    mark = f"{owner}/{ctx.obj.name}"
    if len(place.name) > 253:
        raise Stalled(
            KeyReason.INVALID_KEYS, "the name is too long to name Secrets after; use one of 229 characters"
        )
    secret = await ctx.secret(place.name)
    if secret is None and (had_one or f"{ctx.obj.namespace}/{place.name}" in _generated_before(ctx)):
        secret = await ctx.secret(place.name, fresh=True)
        if secret is None:
            raise Stalled(
                SigningReason.SEED_LOST,
                f"the generated Secret {place.name} is gone, and is never made again; "
                "restore it from a backup, or put a seed in another Secret and name that in spec.keys",
            )
    if secret is None:
        pair = KeyPair.generate(role)
        metadata = {
            "name": place.name,
            "namespace": ctx.obj.namespace,
            "annotations": {labels.GENERATED_FOR: mark},
        }
        await ctx.store_secret(Secret(metadata, {place.key: pair.seed.encode()}))
        return pair, True
    if secret.annotations.get(labels.GENERATED_FOR) != mark:
        raise Stalled(
            CommonReason.SECRET_CONFLICT,
            f"Secret {secret.key} exists and was not generated for this resource; "
            "delete it, or name it in spec.keys if it holds the seed",
        )
    return _parse(secret, place, role), False


async def _predates(ctx: Context[Any], place: SeedKey) -> bool:
    secret, created = await ctx.secret(place.name), ctx.obj.metadata.creation_timestamp
    return bool(secret and created and datetime.fromisoformat(secret.metadata["creationTimestamp"]) < created)


def _generated_before(ctx: Context[Any]) -> set[str]:
    """The seeds generated so far. An annotation lists them, so a lost one is noticed even without status."""
    return set(ctx.obj.metadata.annotations.get(labels.GENERATED_SEEDS, "").split())


async def _list_generated(ctx: Context[Any], generated: list[SeedKey]) -> None:
    names = {f"{ctx.obj.namespace}/{place.name}" for place in generated}
    if names != _generated_before(ctx):
        await ctx.patch(
            {"metadata": {"annotations": {labels.GENERATED_SEEDS: " ".join(sorted(names)) or None}}}
        )
