"""Decides what a pass does with a Barbican's release, config, record and pods."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import Literal

from sutler.barbican.api.backing import Cache, Database
from sutler.barbican.api.barbican import Barbican, BarbicanSpec
from sutler.barbican.api.store import BarbicanSecretStore
from sutler.barbican.protocol.releases import Release
from sutler.barbican.server import logins, upgrades
from sutler.barbican.server.logins import Login
from sutler.barbican.server.record import Record, StoreLocation
from sutler.barbican.server.upgrades import Installed
from sutler.barbican.stores.projection import Projection
from sutler.kube.resource import Json
from sutler.runtime.outcome import NotReady, Stalled


@dataclass(frozen=True)
class Inputs:
    """What the user's Secrets and ConfigMap hold."""

    database: Login
    keystone: Login
    policy: dict[str, str]


@dataclass(frozen=True)
class Snapshot:
    barbican: Barbican
    record: Record
    inputs: Inputs | NotReady
    store: Projection | NotReady
    """The attached store, if its credentials have passed their check."""
    attached: tuple[BarbicanSecretStore, ...] = ()
    store_hold: Stalled | None = None
    database_hold: Stalled | None = None
    migrated_to: Installed | None = None
    """What the db-sync Job has installed, whatever the spec has become since it began."""
    deployment: Json | None = None
    pods_stopped: bool = True
    """Whether no API pod is left, and none will start."""


@dataclass(frozen=True)
class Plan:
    record: Record
    installed: Installed | None
    annotate: bool
    """Whether to write `installed` to the Barbican's annotations."""
    release: Release | Stalled
    """The release to migrate to, or why no Job may run."""
    store: Projection | None
    """The store to put into the config."""

    @property
    def at_release(self) -> bool:
        return self.installed is not None and Release.parse(self.installed.release) == self.release


class PodAction(Enum):
    ROLL = auto()
    STOP_FOR_MOVE = auto()
    STOP_FOR_DELETED_STORE = auto()
    KEEP = auto()
    """They keep their image and config, and get only new passwords and secret IDs."""


def plan_barbican(snapshot: Snapshot) -> Plan:
    barbican, record, migrated_to = snapshot.barbican, snapshot.record, snapshot.migrated_to
    store = snapshot.store if isinstance(snapshot.store, Projection) else None
    installed = upgrades.installed(barbican, migrated_to, record.installed)
    annotated = Installed.from_annotations(barbican.metadata.annotations)
    newly_migrated = migrated_to not in (None, record.installed)
    record = with_store_resource(record, barbican, store) if snapshot.deployment else record
    return Plan(
        record.model_copy(update={"installed": migrated_to}) if newly_migrated else record,
        installed,
        # An older value that git puts back is left there: the record has the newer.
        annotate=installed != annotated and (newly_migrated or not annotated),
        release=upgrades.check_release(barbican.spec, installed),
        store=None if snapshot.store_hold else store,
    )


def plan_pods(snapshot: Snapshot, plan: Plan, *, migrated: bool) -> PodAction:
    """`migrated` says whether a db-sync Job has succeeded with the current image, config and login."""
    barbican, record = snapshot.barbican, plan.record
    if migrated and plan.store:
        moving = is_move(record, logins.database_address(barbican), StoreLocation.of(barbican, plan.store))
        return PodAction.STOP_FOR_MOVE if moving and not snapshot.pods_stopped else PodAction.ROLL
    attached = [store.first_uid for store in snapshot.attached]
    if snapshot.deployment and record.store and record.store.minted_by not in (None, *attached):
        return PodAction.STOP_FOR_DELETED_STORE
    return PodAction.KEEP


def store_change(old: StoreLocation | None, new: StoreLocation) -> Literal["moved", "replaced"] | None:
    """The engine's ID goes with a snapshot, so it proves the same engine only on the same server."""
    if old is None or (same_engine_id(old, new) and old.url == new.url):
        return None
    if str(old) != str(new):
        return "moved"
    return "replaced" if old.mount_id and new.mount_id else None


def same_engine_id(old: StoreLocation, new: StoreLocation) -> bool:
    return old.mount_id is not None and old.mount_id == new.mount_id


def is_move(record: Record, database: str, store: StoreLocation) -> bool:
    return record.store is not None and (
        record.database != database or store_change(record.store, store) == "moved"
    )


def with_store_resource(record: Record, barbican: Barbican, store: Projection | None) -> Record:
    """Records a store that replaces a deleted one, if the pods can use its secret ID with their config."""
    if not store or not record.store:
        return record
    old, new = record.store, StoreLocation.of(barbican, store)
    if (str(old), old.role_id) != (str(new), new.role_id):
        return record
    updated = old.model_copy(update={"minted_by": new.minted_by, "last_names": None})
    return record.model_copy(update={"store": updated})


def after_rollout(record: Record, database: str, store: StoreLocation) -> Record:
    old = record.store
    moved = old is not None and (record.database != database or store_change(old, store) is not None)
    if old and not store.mount_id and str(old) == str(store):
        store = store.model_copy(update={"mount_id": old.mount_id})
    return Record(database=database, installed=record.installed, store=store, moves=record.moves + moved)


def ignored(spec: BarbicanSpec) -> list[str]:
    """The fields that have no effect, and were given a value of their own."""
    database, tls = spec.database, spec.database.tls
    changed = {
        "database.secretRef.key": database.secret_ref.key not in (None, "password"),
        "database.tls.clientCertSecretRef.key": tls and tls.client_cert_secret_ref.key,
        "database.replicas": database.replicas != Database.model_fields["replicas"].default,
        "database.storageSize": database.storage_size != Database.model_fields["storage_size"].default,
        "cache.replicas": spec.cache.replicas != Cache.model_fields["replicas"].default,
        "cache.backend": spec.cache.backend != Cache.model_fields["backend"].default,
    }
    return [f"spec.{path}" for path, given in changed.items() if given]
