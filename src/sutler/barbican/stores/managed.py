"""The secret ID of a managed store: minted, renewed, and destroyed once no pod can need it."""

from datetime import timedelta

from sutler.barbican import labels, sightings, watched
from sutler.barbican.api.store import BarbicanSecretStore
from sutler.barbican.protocol import vault
from sutler.barbican.stores import provisioner
from sutler.barbican.stores.projection import ROLE_ID, SECRET_ID, pod_digest
from sutler.barbican.stores.stamp import ACCESSOR, REMINT_PAUSE, Stamp
from sutler.credentials.ledger import MAX_OVERLAPPING
from sutler.credentials.policy import OVERLAP
from sutler.credentials.rotation import Rotation
from sutler.credentials.status import Retired
from sutler.kube.errors import Conflict
from sutler.kube.resource import Json, Key
from sutler.runtime.context import Context
from sutler.runtime.outcome import NotReady
from sutler.runtime.secrets import Secret

# The pods decide how long an old secret ID is needed. Zero would mean "at once, whatever they need".
_SHORTEST_OVERLAP = timedelta(seconds=1)


class SecretId:
    """One pass over `<store>-approle`."""

    def __init__(self, ctx: Context[BarbicanSecretStore], secret: Secret | None) -> None:
        self._ctx, self._secret = ctx, secret
        complete = secret and all(secret.data.get(key) for key in (ROLE_ID, SECRET_ID))
        self._stamp = Stamp.read(secret.annotations) if secret and complete else None
        overlap = None if OVERLAP in ctx.obj.metadata.annotations else _SHORTEST_OVERLAP
        self._rotation = Rotation(ctx, secret, overlap=overlap)

    @staticmethod
    async def load(ctx: Context[BarbicanSecretStore]) -> "SecretId":
        return SecretId(ctx, await ctx.own_secret(ctx.obj.credentials_secret))

    @property
    def exists(self) -> bool:
        return self._secret is not None

    @property
    def due(self) -> bool:
        rotation = self._rotation
        # A schedule pauses while old IDs pile up. Expiry and requests cannot wait.
        scheduled = rotation.due and len(rotation.retired) < MAX_OVERLAPPING
        return not self._stamp or self._stamp.due(self._ctx.now) or rotation.requested or scheduled

    @property
    def may_be_at_fault(self) -> bool:
        """Whether a refused login is a reason to mint again. Not for ever: each try leaves an ID behind."""
        rested = self._stamp and self._ctx.now >= self._stamp.minted_at + REMINT_PAUSE
        return bool(rested) and len(self._rotation.retired) < MAX_OVERLAPPING

    async def mint(self, server: vault.Server) -> None:
        ctx = self._ctx
        # The cache may lag behind this controller's last write.
        if await ctx.secret(ctx.obj.credentials_secret, fresh=True) != self._secret:
            raise Conflict(409, f"Secret {ctx.obj.credentials_secret} has changed")
        await ctx.confirm()  # the Secret may have gone with the store
        async with provisioner.logged_in(ctx, server) as bao:
            role_id = await bao.role_id(provisioner.ROLE)
            ctx.env.fence()
            minted = await bao.mint_secret_id(provisioner.ROLE)
        # A crash here leaves a secret ID that nobody knows, and that expires.
        stamp = Stamp(
            ctx.now.replace(microsecond=0), timedelta(seconds=minted.secret_id_ttl), minted.secret_id_accessor
        )
        self._rotation.issued(previous=self._accessor)
        self._secret = await ctx.write_secret(
            ctx.obj.credentials_secret,
            {ROLE_ID: role_id, SECRET_ID: minted.secret_id},
            annotations=stamp.annotations() | self._rotation.annotations(),
        )
        self._stamp = stamp

    async def destroy_superseded(self, server: vault.Server, current: vault.AppRole) -> None:
        """`current` has been seen to work."""
        ctx = self._ctx
        expired = self._rotation.expired()
        if expired and not all(map(self._at_once, expired)) and await self._pods_lag(pod_digest(current)):
            expired = list(filter(self._at_once, expired))
        if not expired:
            return
        try:
            async with provisioner.logged_in(ctx, server) as bao:
                for old in expired:
                    if old.id != self._accessor:
                        ctx.env.fence()
                        await bao.destroy_secret_id(provisioner.ROLE, old.id)
                    self._rotation.revoked(old.id)
        except NotReady:
            if not all(map(self._lapsed, expired)):
                raise
            for old in expired:
                self._rotation.revoked(old.id)

    async def report(self) -> None:
        ctx, stamp = self._ctx, self._stamp
        if not self._secret or not stamp:
            return
        stored = await ctx.write_secret(
            self._secret.key.name, self._secret.data, annotations=self._rotation.annotations()
        )
        ctx.status.secret_id_accessor = stamp.accessor
        scope = f"{ctx.obj.mount}/ on {ctx.obj.instance}"
        self._rotation.report(
            stored,
            scope=scope,
            expires_at=stamp.expires_at,
            renews_at=stamp.renews_at,
            revocable=stamp.accessor is not None,  # another operator's Secret notes none
        )

    @property
    def _accessor(self) -> str | None:
        """Status still has it when the Secret was deleted."""
        noted = self._secret and self._secret.annotations.get(ACCESSOR)
        return noted or self._ctx.status.secret_id_accessor

    def _at_once(self, old: Retired) -> bool:
        policy = self._rotation.policy
        return old.until == old.replaced_at and (policy.revoke_now or not policy.overlap)

    def _lapsed(self, old: Retired) -> bool:
        return bool(self._stamp and self._stamp.ttl and self._ctx.now > old.replaced_at + self._stamp.ttl)

    async def _pods_lag(self, digest: str) -> bool:
        """A restarted container reads the ID of the moment, so a lagging pod may hold any of the old ones."""
        ctx = self._ctx
        barbican = Key(ctx.obj.namespace, ctx.obj.spec.barbican_ref.name)
        template = ctx.view(watched.DEPLOYMENTS, _template_digest, barbican.name)
        if template not in (None, digest) or sightings.secret_ids_in_use(ctx, barbican) - {digest}:
            return True
        live = await ctx.kube.list(watched.PODS, barbican.namespace)
        api = (pod for pod in live if labels.place_of(pod) == (barbican, "api"))
        return any(sightings.secret_id_of(pod) not in (None, digest) for pod in api)


def _template_digest(deployment: Json) -> str | None:
    return sightings.secret_id_of(deployment["spec"]["template"])
