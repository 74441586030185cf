"""The controller of NatsOperator: its JWT, the choice of signing key, and deleted accounts."""

from collections.abc import Iterable
from dataclasses import dataclass

from sutler.kube.resource import Key
from sutler.nats import grants
from sutler.nats.api.account import NatsAccount, NatsSystemAccount
from sutler.nats.api.connection import NatsConnection
from sutler.nats.api.keys import Signer, generated_seed
from sutler.nats.api.operator import DeletedAccount, NatsOperator, SeedSecrets, SystemAccount
from sutler.nats.auth import preview, records, views
from sutler.nats.auth.account import ending
from sutler.nats.auth.account.controller import AUTH_RBAC
from sutler.nats.auth.keys import KeySet, load_keys, read_signer
from sutler.nats.auth.servers.operator_servers import RECHECK_SECONDS, OperatorServers, SystemConnections
from sutler.nats.auth.servers.settings import AuthSettings
from sutler.nats.protocol import claims, jwt
from sutler.nats.protocol.nkeys import Role
from sutler.runtime.context import Context
from sutler.runtime.controller import Controller, Effect, Related
from sutler.runtime.outcome import NotReady, Ready, Stalled, Waiting

SIGNED = "sutler.dev/operator-jwt"
"""A copy outside status: signing again after a restore would change the text, and restart every server."""

OperatorContext = Context[NatsOperator]


@dataclass(frozen=True)
class _System:
    operator: Key
    public_key: str | None
    jwt: str | None
    unrecovered: str | None


def _system(account: NatsSystemAccount) -> _System:
    unrecovered = account.status.condition("RevocationsUnrecovered")
    return _System(
        account.spec.operator_ref.key(account.namespace),
        account.status.public_key,
        account.status.jwt,
        unrecovered.message if unrecovered else None,
    )


class OperatorController(Controller[NatsOperator]):
    kind = NatsOperator
    rbac = AUTH_RBAC
    settings = (AuthSettings,)

    async def reconcile(self, ctx: OperatorContext) -> Ready:
        try:
            await self._sign(ctx)
        except NotReady:
            await self._forget_accounts(ctx)
            raise
        await self._forget_accounts(ctx)
        for connection in ctx.obj.spec.system_connections:
            grants.require(ctx, NatsConnection, connection.key(ctx.obj.namespace))
        return Ready("Signed", "the JWTs of the operator and its system account are signed")

    async def _sign(self, ctx: OperatorContext) -> None:
        operator, status = ctx.obj, ctx.status
        keys = await load_keys(ctx, "operator", operator.spec.keys, offline=bool(operator.spec.jwt))
        status.seed_secrets = _seed_secrets(operator)
        reference = operator.spec.system_account_ref.key(operator.namespace)
        system, system_key = _system_account(ctx, reference)
        token = await _token(ctx, keys, system_key)
        servers = await self.env.shared(SystemConnections).of(ctx, views.operator_view(operator), system_key)

        status.public_key, status.jwt, status.signing_keys = token.subject, token.text, list(keys.listed)
        status.signer = _choose_signer(ctx, keys, servers, set(claims.signing_keys(token)))
        last = status.system_account
        kept = last.jwt if last and last.public_key == system_key else None
        status.system_account = SystemAccount(
            name=reference.name, public_key=system_key, jwt=system.jwt or kept
        )
        _report_retiring(ctx, keys, status.system_account.jwt)
        if system.unrecovered:
            ctx.condition("RevocationsUnrecovered", True, "Unreachable", system.unrecovered)
        else:
            ctx.drop_condition("RevocationsUnrecovered")
        if status.system_account.jwt is None:
            raise views.pending(NatsSystemAccount, reference)

    async def _forget_accounts(self, ctx: OperatorContext) -> None:
        operator, status = ctx.obj, ctx.status
        root = views.operator_view(operator.model_copy(update={"status": status}))
        servers = await self.env.shared(SystemConnections).of(ctx, root)
        try:
            signer = status.signer and await read_signer(
                ctx, status.signer, Role.OPERATOR, operator.namespace
            )
        except NotReady:
            signer = None  # Ready says why
        unfinished = await ending.sweep(ctx, root)
        if signer:
            unfinished = await ending.close(ctx, servers, signer) or unfinished
        # Read last, so that no account can come back between this and the request.
        status.deleted_accounts = _deleted(ctx, root.system_account)
        accounts = [each.public_key for each in status.deleted_accounts if not each.retained]
        if signer and accounts and (left := await servers.delete(accounts, signer, int(ctx.now.timestamp()))):
            unfinished = f"they need allow_delete: {left}"
        if unfinished:
            message = f"servers may still serve a deleted account; {unfinished}"
            ctx.condition("DeletionsPending", True, "ServersBehind", message)
            ctx.wake_after(RECHECK_SECONDS)
        else:
            ctx.drop_condition("DeletionsPending")

    @classmethod
    def preview(cls, before: NatsOperator | None, after: NatsOperator, related: Related) -> Iterable[Effect]:
        return preview.of_operator(before, after)


def _seed_secrets(operator: NatsOperator) -> SeedSecrets | None:
    keys = operator.spec.keys
    identity = not operator.spec.jwt and not (keys and keys.identity)
    signing = not (keys and keys.signing)
    if not identity and not signing:
        return None
    return SeedSecrets(
        identity=generated_seed(operator.name, "operator", "identity").name if identity else None,
        signing=[generated_seed(operator.name, "operator", "signing-1").name] if signing else None,
    )


def _system_account(ctx: OperatorContext, key: Key) -> tuple[_System, str]:
    grants.require(ctx, NatsSystemAccount, key)
    system = views.resolve(ctx, NatsSystemAccount, _system, key)
    if system.operator != ctx.obj.key:
        raise Waiting(
            "OperatorMismatch", f"NatsSystemAccount {key} names {system.operator} in its operatorRef"
        )
    if system.public_key is None:
        raise views.pending(NatsSystemAccount, key)
    holder = views.Holds(ctx.obj.key, system.public_key)
    if rivals := ctx.find(NatsAccount, views.key_of, views.account_index, holder):
        raise Stalled("PublicKeyInUse", f"NatsSystemAccount {key} has the key of NatsAccount {rivals[0]}")
    return system, system.public_key


async def _token(ctx: OperatorContext, keys: KeySet, system_account: str) -> jwt.Token:
    operator = ctx.obj
    if keys.identity is None:
        return checked_offline(operator.spec.jwt or "", keys, system_account)
    wanted = claims.operator(keys.identity.public_key, operator.name, keys.listed, system_account)
    known = map(views.token_in, (operator.status.jwt, operator.metadata.annotations.get(SIGNED)))
    token = next(
        (each for each in known if each and (each.claims, each.issuer) == (wanted, wanted.subject)), None
    )
    token = token or jwt.sign(wanted, keys.identity, int(ctx.now.timestamp()))
    if operator.metadata.annotations.get(SIGNED) != token.text:
        await ctx.patch({"metadata": {"annotations": {SIGNED: token.text}}})
    return token


def checked_offline(text: str, keys: KeySet, system_account: str) -> jwt.Token:
    try:
        token = jwt.decode(text, "operator")
    except jwt.InvalidJWT as error:
        raise Stalled("InvalidJWT", f"spec.jwt is unusable: {error}") from None
    if token.issuer != token.subject:
        raise Stalled("InvalidJWT", "spec.jwt must be signed by the operator's own identity key")
    if token.nats.get("system_account") != system_account:
        raise Stalled("InvalidJWT", f"spec.jwt must name {system_account} as its system account")
    if missing := set(keys.listed) - keys.retiring - set(claims.signing_keys(token)):
        raise Stalled("InvalidJWT", f"spec.jwt must list the signing key {min(missing)}")
    return token


def _choose_signer(ctx: OperatorContext, keys: KeySet, servers: OperatorServers, in_jwt: set[str]) -> Signer:
    """A new key signs only once every server runs with it. Until then an old one stays, if there is one."""
    wanted, current = keys.wanted, keys.find(ctx.status.signer.public_key if ctx.status.signer else None)
    trusted = servers.trusts(wanted.public_key)
    if trusted and (servers.all_reachable or current in (None, wanted)):
        ctx.drop_condition("SigningKeyUntrusted")
        return wanted
    ctx.condition(
        "SigningKeyUntrusted",
        True,
        "TrustUnknown" if trusted else "UntrustedSigner",
        f"not every server is known to trust {wanted.public_key}; restart them with the JWT in status.jwt",
    )
    usable = (each for each in (current, *keys.signing) if each and each.public_key in in_jwt)
    return next((each for each in usable if servers.trusts(each.public_key)), wanted)


def _report_retiring(ctx: OperatorContext, keys: KeySet, system_jwt: str | None) -> None:
    system = views.token_in(system_jwt)
    for key in sorted(keys.retiring):
        signed = ctx.find(NatsAccount, views.key_of, views.account_index, views.SignedBy(key))
        if signed or (system and system.issuer == key):
            ctx.condition("RetiringKeysInUse", True, "InUse", f"accounts are still signed by {key}")
            return
    ctx.condition("RetiringKeysInUse", False, "NoneInUse", "no account is signed by a retiring key")


def _deleted(ctx: OperatorContext, system_account: str | None) -> list[DeletedAccount]:
    # Status may list accounts from before there were records.
    ends = {each.public_key: each.expires for each in ctx.status.deleted_accounts if not each.retained}
    ends |= {each.account: each.expires for each in records.of_operator(ctx, ctx.obj.key, "Deleted")}
    alive = {system_account}
    if ends:
        alive |= {each.account for each in records.of_operator(ctx, ctx.obj.key, "Active")}
    closed = {each.account for each in records.of_operator(ctx, ctx.obj.key, "Closed")} - alive
    listed = [DeletedAccount(public_key=key, retained=True) for key in sorted(closed)]
    for key, end in sorted(ends.items()):
        if key not in alive and key not in closed and (end is None or end > ctx.now):
            listed.append(DeletedAccount(public_key=key, expires=end))
            if end:
                ctx.wake_at(end)
    return listed
