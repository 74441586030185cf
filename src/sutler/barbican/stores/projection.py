"""The address and credentials of a store, as they go into a Barbican's pods."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from sutler.barbican import labels
from sutler.barbican.api.store import BarbicanSecretStore
from sutler.barbican.protocol.vault import AppRole, Server
from sutler.barbican.reasons import BarbicanReason, StoreCondition, StoreReason
from sutler.credentials import secret_keys
from sutler.kube.resource import Key
from sutler.runtime.outcome import Stalled, Waiting
from sutler.runtime.reader import Reader, whole
from sutler.runtime.reasons import Reason

ROLE_ID = "role-id"
SECRET_ID = "secret-id"


@dataclass(frozen=True)
class Projection:
    name: str
    server: Server
    mount: str
    role: AppRole
    options: Mapping[str, str]
    ca_secret: str | None
    mount_id: str | None = None
    """Known once the store has passed its check."""
    minted_by: str | None = None
    """The first UID of a managed store, whose secret IDs end with it."""

    @property
    def digest(self) -> str:
        """Changes with anything that a login depends on."""
        server, role = self.server, self.role
        return labels.digest(server.url, server.ca, server.namespace, role.role_id, role.secret_id)


def pod_digest(role: AppRole) -> str:
    """Returns the annotation value of the pods that log in with `role`."""
    return labels.digest(role.role_id, role.secret_id)


async def server_of(ctx: Reader, store: BarbicanSecretStore, reason: Reason) -> Server:
    name = store.ca_secret
    ca = await secret_keys.read_certificates(ctx, name, "ca.crt", reason) if name else None
    return Server(store.url, ca, store.open_bao.namespace)


async def read(ctx: Reader, store: BarbicanSecretStore, reason: Reason) -> Projection:
    """Raises Waiting with `reason` if a Secret is missing or unusable."""
    role_id, secret_id = [
        (await secret_keys.read(ctx, store.credentials_secret, key, reason)).text.strip()
        for key in (ROLE_ID, SECRET_ID)
    ]
    server = await server_of(ctx, store, reason)
    role = AppRole(role_id, secret_id)
    return Projection(store.name, server, store.mount, role, store.spec.extra_options, store.ca_secret)


def attached(ctx: Reader, barbican: Key) -> list[BarbicanSecretStore]:
    return ctx.find(BarbicanSecretStore, whole, _by_barbican, barbican)


def choose(barbican: str, stores: Sequence[BarbicanSecretStore]) -> BarbicanSecretStore:
    """The one store that a Barbican can use, among those attached to it."""
    if len(stores) > 1:
        raise Stalled(
            BarbicanReason.MULTIPLE_OPENBAO_STORES,
            f"the stores {', '.join(store.name for store in stores)} would share one [vault_plugin] section;"
            " delete all but one. Until then the pods keep their config",
        )
    if not stores:
        raise Waiting(
            BarbicanReason.NO_DEFAULT_SECRET_STORE,
            f"no store is attached; create a BarbicanSecretStore with barbicanRef.name {barbican}"
            " and isDefault true",
        )
    if not stores[0].spec.is_default:
        raise Waiting(
            BarbicanReason.NO_DEFAULT_SECRET_STORE,
            f"BarbicanSecretStore {stores[0].name} needs spec.isDefault set to true",
        )
    return stores[0]


def fault_of(store: BarbicanSecretStore) -> str | None:
    check = store.status.condition(StoreCondition.CREDENTIALS_READY)
    if not check or check.status == "True":
        return None
    provisioning = store.status.condition(StoreCondition.PROVISIONING_READY)
    if (
        check.reason == StoreReason.WAITING_FOR_CREDENTIALS
        and provisioning
        and provisioning.status == "False"
    ):
        check = provisioning
    return f"BarbicanSecretStore {store.name}: {check.reason}: {check.message}"


async def verified(ctx: Reader, store: BarbicanSecretStore) -> Projection:
    """Returns the store, or raises Waiting until its current credentials have passed its check."""
    reason = BarbicanReason.WAITING_FOR_SECRET_STORES
    if fault := fault_of(store):
        raise Waiting(reason, fault)
    unchecked = Waiting(reason, f"the credentials of BarbicanSecretStore {store.name} are being checked")
    if not store.status.verified_credentials:
        raise unchecked
    projection = await read(ctx, store, reason)
    if projection.digest != store.status.verified_credentials:
        raise unchecked
    return replace(
        projection, mount_id=store.status.mount_id, minted_by=store.first_uid if store.instance else None
    )


def _by_barbican(store: BarbicanSecretStore) -> list[Key]:
    return [] if store.deleting else [Key(store.namespace, store.spec.barbican_ref.name)]
