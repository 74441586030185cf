"""Writes a copy of the Secrets into a new cluster, ready for the resources that git will apply."""

import asyncio
from collections.abc import Iterable, Sequence
from contextlib import suppress
from datetime import UTC, datetime, timedelta

from sutler import catalog
from sutler.inspection.names import InspectionError
from sutler.kube.builtin import NAMESPACES, SECRETS
from sutler.kube.client import KubeClient
from sutler.kube.errors import NotFound
from sutler.kube.manifests import Document
from sutler.kube.model import FIRST_UID, Model, format_time
from sutler.kube.resource import Json, Key
from sutler.runtime.installation import CLUSTER_ID_SECRET
from sutler.runtime.ownership import Mark
from sutler.runtime.restore import AWAITS_OWNER
from sutler.runtime.suspension import HELD_SPEC_PREFIX

PATIENCE = timedelta(hours=24)
"""How long a resource may take to arrive before it counts as deleted."""

_OF_THE_OLD_CLUSTER = ("helm.sh/release.v1", "kubernetes.io/service-account-token")


class Restored(Model):
    written: list[str]
    kept: list[str]
    """Secrets that the cluster had already."""
    awaited: list[str]
    """Resources that will regain their Secrets and data when they are applied."""


async def restore(kube: KubeClient, documents: Sequence[Document]) -> Restored:
    """Writes nothing if a resource was applied too early. Running it again finishes an interrupted run."""
    secrets = secrets_in(documents)
    owners = first_secrets(secrets.values())
    arrived = await _arrived(kube, owners)
    await _make_namespaces(kube, documents, {key.namespace for key in secrets})
    awaiting = {key for owner, key in owners.items() if owner not in arrived}
    until = {AWAITS_OWNER: format_time(datetime.now(UTC) + PATIENCE)}
    room = asyncio.Semaphore(8)

    async def write(key: Key) -> bool:
        async with room:
            return await _write(kube, _without_identity(secrets[key], until if key in awaiting else {}))

    written: dict[Key, bool] = {}
    # Those that await an owner go first: with them in place, a running Sutler takes nothing for abandoned.
    for keys in (sorted(awaiting), sorted(secrets.keys() - awaiting)):
        written |= zip(keys, await asyncio.gather(*map(write, keys)), strict=True)
    return Restored(
        written=sorted(str(key) for key, wrote in written.items() if wrote),
        kept=sorted(str(key) for key, wrote in written.items() if not wrote),
        awaited=sorted(f"{owner.kind} {owner.key}" for owner in owners if owner not in arrived),
    )


def secrets_in(documents: Iterable[Document]) -> dict[Key, Json]:
    """The Secrets to restore. Those that work only in the cluster that made them are left out."""
    found = {}
    for document in documents:
        manifest = document.manifest
        if manifest["kind"] != "Secret" or manifest.get("type") in _OF_THE_OLD_CLUSTER:
            continue
        if not isinstance(namespace := manifest["metadata"].get("namespace"), str) or not namespace:
            name = manifest["metadata"]["name"]
            raise InspectionError(f"{document.origin}: the Secret {name} has no metadata.namespace; add it")
        if not namespace.startswith("kube-"):
            found[Key.of(manifest)] = manifest
    if not found:
        raise InspectionError("the files hold no Secrets; save them with `kubectl get secrets -A -o json`")
    return found


def first_secrets(secrets: Iterable[Json]) -> dict[Mark, Key]:
    """For each resource that the Secrets' marks name, the Secret that is to await it.

    A retained Secret may name an earlier resource of the same name, so the newest Secret decides.
    """
    latest: dict[tuple[str, Key], tuple[Mark, Key]] = {}
    for secret in sorted(secrets, key=lambda each: str(each["metadata"].get("creationTimestamp") or "")):
        key, owner = Key.of(secret), Mark.on(secret["metadata"])
        if owner and (owner.key.namespace == key.namespace or key.name.startswith(HELD_SPEC_PREFIX)):
            latest[owner.kind, owner.key] = owner, key
    return dict(latest.values())


async def _arrived(kube: KubeClient, owners: Iterable[Mark]) -> set[Mark]:
    """The owners that the cluster has already. Raises if a new resource has taken the name of one."""
    present: dict[tuple[str, Key], str] = {}
    for kind in catalog.kinds():
        with suppress(NotFound):  # Sutler is not installed yet
            for each in await kube.list(kind.resource):
                first_uid = (each["metadata"].get("annotations") or {}).get(FIRST_UID)
                present[kind.resource.kind, Key.of(each)] = first_uid or ""
    # One with no first UID has not been seen by the operator, and can still inherit.
    seen = {owner for owner in owners if present.get((owner.kind, owner.key))}
    if early := sorted(f"{o.kind} {o.key}" for o in seen if present[o.kind, o.key] != o.first_uid):
        listed = ", ".join(early[:5]) + (f" and {len(early) - 5} more" if len(early) > 5 else "")
        raise InspectionError(
            f"nothing was restored, as these were applied first and have new keys: {listed}; "
            "pause the tool that applies them, delete them and their Secrets, and restore again"
        )
    return seen


async def _make_namespaces(kube: KubeClient, documents: Iterable[Document], names: set[str]) -> None:
    saved = {
        each.manifest["metadata"]["name"]: each.manifest
        for each in documents
        if each.manifest["kind"] == "Namespace"
    }
    for name in sorted(names):
        if not await kube.get(NAMESPACES, Key("", name)):
            bare = {"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": name}}
            await kube.create(NAMESPACES, _without_identity(saved.get(name, bare), {}))


def _without_identity(manifest: Json, annotations: dict[str, str]) -> Json:
    """Drops the UID and the owner references: Kubernetes deletes a Secret whose owner does not exist."""
    old = manifest["metadata"]
    kept = {name: value for name, value in (old.get("annotations") or {}).items() if name != AWAITS_OWNER}
    metadata = {name: old[name] for name in ("name", "namespace", "labels") if name in old}
    body = {name: value for name, value in manifest.items() if name != "status"}
    return body | {"metadata": metadata | {"annotations": kept | annotations}}


async def _write(kube: KubeClient, secret: Json) -> bool:
    """Leaves a Secret that exists as it is, except the cluster ID, which is set back to the old one."""
    live = await kube.get(SECRETS, Key.of(secret))
    if live is None:
        await kube.create(SECRETS, secret)
    elif secret["metadata"]["name"] == CLUSTER_ID_SECRET and live.get("data") != secret.get("data"):
        await kube.replace(SECRETS, live | {"data": secret.get("data")})
    else:
        return False
    return True
