"""The controller of NatsUser."""

from collections.abc import Iterable
from contextlib import suppress
from functools import partial

from sutler.credentials.metrics import Lifetime, export_lifetimes, in_status
from sutler.credentials.observe import ROTATION_RBAC
from sutler.credentials.policy import ROTATE, ROTATE_EVERY
from sutler.kube.builtin import SECRET_METADATA
from sutler.kube.resource import Key
from sutler.nats import grants
from sutler.nats.api.operator import NatsOperator
from sutler.nats.api.user import FINALIZER, NatsUser
from sutler.nats.auth import preview, terms, user_records, views
from sutler.nats.auth.account.controller import AUTH_RBAC
from sutler.nats.auth.servers.operator_servers import NO_CONNECTION, OperatorServers, SystemConnections
from sutler.nats.auth.servers.settings import AuthSettings
from sutler.nats.auth.user import noting, reconnects
from sutler.nats.auth.user.issuing import Issuing, own_secrets, revoke_contents
from sutler.nats.auth.user.revoker import Revoker, UserContext
from sutler.runtime.controller import Controller, Effect, Related
from sutler.runtime.environment import Environment
from sutler.runtime.outcome import Ready, Waiting

LONG_JWT = 3700
"""With the rest of a login, this is about what a server reads unless its max_control_line is raised."""


class UserController(Controller[NatsUser]):
    kind = NatsUser
    rbac = (*AUTH_RBAC, *ROTATION_RBAC)
    settings = (AuthSettings,)
    finalizer = FINALIZER

    def __init__(self, env: Environment) -> None:
        super().__init__(env)
        export_lifetimes(env, NatsUser, _lifetimes)

    async def reconcile(self, ctx: UserContext) -> Ready:
        user, revoker = ctx.obj, Revoker(ctx)
        try:
            grants.require(ctx, revoker.kind, revoker.account)
        except grants.NotPermitted:
            if not noting.awaits_grant(ctx):
                await self._withdraw(ctx, revoker)
            raise
        issuing, account = self._issuing(ctx, revoker)
        token = await (issuing.into_status() if user.spec.public_key else issuing.into_secret())
        await reconnects.prompt(ctx, token.account, partial(self._servers, ctx, account.operator))
        if issuing.fault:
            raise issuing.fault
        if user.rotation_refusal and user.metadata.annotations.keys() & {ROTATE, ROTATE_EVERY}:
            ctx.event("RotationRefused", user.rotation_refusal, warning=True)
        if empty := terms.empty_allow_lists(user.spec):
            message = (
                f'{" and ".join(empty)} is empty, which allows everything; for nothing write deny: [">"]'
            )
            ctx.event("EmptyAllowList", message, warning=True)
        message = (
            f"the creds are in Secret {user.secret_name}" if user.secret_name else "the JWT is in status"
        )
        if len(token.text) > LONG_JWT:
            message += f"; servers need a max_control_line above {len(token.text) + 400} to accept them"
            ctx.event("LongJWT", message, warning=True)
        return Ready("Signed", message)

    async def finalize(self, ctx: UserContext) -> None:
        revoker, secrets = Revoker(ctx), await own_secrets(ctx)
        account = revoker.enforcement() if self.env.cache.covers(revoker.account.namespace) else None
        if account and account.in_service and (secrets or ctx.status.public_key or revoker.requests):
            servers = await self._servers(ctx, account.operator)
            if connection := servers.logins.get(ctx.status.public_key or ""):
                raise Waiting(
                    "InUse",
                    f"the system connection {connection} logs in as this user, and is needed to revoke it; "
                    "give that NatsConnection other creds, or delete the NatsOperator",
                )
            revoke_contents(ctx, revoker, secrets)
            _await_revocation(revoker, account)
            if not account.distributed:
                message = f"waiting for every server to get the revocation; see {_name(revoker)}"
                raise Waiting("Distributing", message)
            await _kick(ctx, servers, account.public_key or "", revoker)
            _announce(ctx, revoker, "the user is deleted")
        for secret in secrets:
            await ctx.remove(SECRET_METADATA, secret.key.name)
        if account:  # a note with more on it is left to the account
            own = user_records.of_user(self.env, ctx.obj)
            await user_records.remove(
                ctx, (each for each in own if each.note.covered_by(account.revocations))
            )

    async def abandon(self, ctx: UserContext) -> None:
        await noting.abandon(ctx)

    def _issuing(self, ctx: UserContext, revoker: Revoker) -> tuple[Issuing, views.AccountView]:
        kind, key = revoker.kind, revoker.account
        account = views.resolve(ctx, kind, views.account_view, key)
        if not account.admitted:
            raise Waiting("AccountNotAdmitted", f"no grant admits {_name(revoker)} to its NatsOperator")
        if account.public_key is None or account.signer is None:
            raise views.pending(kind, key)
        if account.connectionless:
            ctx.condition("Distributed", False, "NoSystemConnection", NO_CONNECTION)
        else:
            ctx.drop_condition("Distributed")
        return Issuing(ctx, account.operator, account.public_key, account.signer), account

    async def _withdraw(self, ctx: UserContext, revoker: Revoker) -> None:
        """The Secret stays until the revocation is signed, as the one lasting trace of the key."""
        status, secrets = ctx.status, await own_secrets(ctx)
        status.jwt = None
        revoke_contents(ctx, revoker, secrets)
        with suppress(Waiting):
            if revoker.requests and (account := revoker.enforcement()) and account.in_service:
                _await_revocation(revoker, account)
                _announce(ctx, revoker, "no grant admits the user")
            for secret in secrets:
                await ctx.remove(SECRET_METADATA, secret.key.name)
            status.public_key = status.signed_by = status.credential = status.revoking = None
            status.replaced_keys = []

    async def _servers(self, ctx: UserContext, operator: Key) -> OperatorServers:
        root = ctx.view(NatsOperator, views.operator_view, operator.name, operator.namespace)
        return await self.env.shared(SystemConnections).of(ctx, root) if root else OperatorServers(ctx)

    @classmethod
    def preview(cls, before: NatsUser | None, after: NatsUser, related: Related) -> Iterable[Effect]:
        return preview.of_user(before, after)


def _lifetimes(user: NatsUser) -> Iterable[Lifetime]:
    yield from in_status(user)
    if user.status.jwt and user.status.signed_at:  # the client holds the key
        yield Lifetime("user-jwt", user.status.signed_at)


def _name(revoker: Revoker) -> str:
    return f"{revoker.kind.resource.kind} {revoker.account}"


def _await_revocation(revoker: Revoker, account: views.RevocationView) -> None:
    if not all(account.covers(each.public_key, each.at) for each in revoker.requests):
        raise Waiting("Revoking", f"waiting for {_name(revoker)} to revoke the user's key")


def _announce(ctx: UserContext, revoker: Revoker, cause: str) -> None:
    if keys := dict.fromkeys(each.public_key for each in revoker.requests):
        ctx.event("Revoked", f"revoked {', '.join(keys)}, since {cause}")


async def _kick(ctx: UserContext, servers: OperatorServers, account: str, revoker: Revoker) -> None:
    """Servers close a revoked user's connections by themselves. This makes sure."""
    for key in dict.fromkeys(each.public_key for each in revoker.requests):
        kicked, complete = await servers.kick(account, key)
        if kicked:
            ctx.event("UserKicked", f"closed {kicked} connections")
        if kicked or not complete:
            raise Waiting(
                "Kicking", "waiting for every server to report no connection of the user", recheck=1
            )
