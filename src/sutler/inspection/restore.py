"""Writes a copy of the Secrets into a new cluster, ready for the resources that git will apply."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from datetime import UTC, datetime, timedelta
from typing import TypeVar

from sutler import catalog
from sutler.credentials.ledger import LEDGER
from sutler.inspection.names import InspectionError
from sutler.kube.builtin import NAMESPACES, SECRETS
from sutler.kube.client import KubeClient
from sutler.kube.errors import ApiError, NotFound
from sutler.kube.manifests import Document
from sutler.kube.model import FIRST_UID, Model, format_time
from sutler.kube.resource import Json, Key
from sutler.nats.labels import GENERATED_FOR
from sutler.runtime.installation import CLUSTER_ID_SECRET
from sutler.runtime.ownership import OWNER, Mark
from sutler.runtime.restore import AWAITS_OWNER, CREDENTIAL, RESTORED_UNTIL, STATE
from sutler.runtime.suspension import HELD_SPEC_PREFIX

PATIENCE = timedelta(hours=24)
"""How long a resource may take to arrive before it counts as deleted."""

_OLD_CLUSTER_TYPES = ("helm.sh/release.v1", "kubernetes.io/service-account-token")
_SYSTEM_NAMESPACES = ("kube-system", "kube-public", "kube-node-lease")
_NAMES_SHOWN = 20

T = TypeVar("T")


class Restored(Model):
    written: list[str]
    kept: list[str]
    """Secrets that the cluster had already."""
    awaited: list[str]
    """Resources that will regain their Secrets and data when they are applied."""


async def restore(kube: KubeClient, documents: Sequence[Document]) -> Restored:
    """Writes nothing if a resource was applied too early. Running it again finishes an interrupted run."""
    secrets = secrets_in(documents)
    live = await _for_each(secrets, lambda key: kube.get(SECRETS, key))
    owners, first_uids = owners_of(secrets.values()), await _first_uids(kube)
    if early := came_first(secrets, live, first_uids):
        raise InspectionError(
            f"nothing was restored, as Sutler has made new keys for {_listed(early)}; "
            "pause the tool that applies from git, delete Sutler's resources and the Secrets that they made, "
            "and restore again"
        )
    awaited = {key: owner for key, owner in owners.items() if (owner.kind, owner.key) not in first_uids}
    deadline = format_time(datetime.now(UTC) + PATIENCE)
    refused: list[str] = []

    @contextmanager
    def noting_refusal(subject: str) -> Iterator[None]:
        """One tenant's Secret, over a quota or a size limit, must not keep the others from being restored."""
        try:
            yield
        except ApiError as error:
            refused.append(f"{subject} ({error})")

    async def create(key: Key) -> None:
        secret = secrets[key]
        stamps = {RESTORED_UNTIL: deadline} if made_by_sutler(secret) else {}
        if key in awaited:
            stamps[AWAITS_OWNER] = CREDENTIAL if LEDGER in _annotations(secret) else STATE
        with noting_refusal(f"Secret {key}"):
            await kube.create(SECRETS, _without_identity(secret, stamps))

    for name, namespace in sorted(_namespaces(documents, secrets).items()):
        with noting_refusal(f"Namespace {name}"):
            if not await kube.get(NAMESPACES, Key("", name)):
                await kube.create(NAMESPACES, _without_identity(namespace, {}))
    written = {key for key in secrets if live[key] is None}
    # Those that await an owner go first: with them in place, a running Sutler takes nothing for abandoned.
    await _for_each(written & awaited.keys(), create)
    await _for_each(written - awaited.keys(), create)
    for key, found in live.items():
        if found and key.name == CLUSTER_ID_SECRET and found.get("data") != secrets[key].get("data"):
            with noting_refusal(f"Secret {key}"):
                await kube.replace(SECRETS, found | {"data": secrets[key].get("data")})
            written.add(key)
    if refused:
        raise InspectionError(
            f"the cluster refused {_listed(sorted(refused))}; the rest is restored, "
            "so correct those, or remove them from the files, and restore again"
        )
    return Restored(
        written=sorted(map(str, written)),
        kept=sorted(map(str, secrets.keys() - written)),
        awaited=sorted({f"{owner.kind} {owner.key}" for owner in awaited.values()}),
    )


def secrets_in(documents: Iterable[Document]) -> dict[Key, Json]:
    """The Secrets to restore. Those that work only in the cluster that made them are left out."""
    found = {}
    for document in documents:
        manifest, metadata = document.manifest, document.manifest["metadata"]
        if manifest["kind"] != "Secret" or manifest.get("type") in _OLD_CLUSTER_TYPES:
            continue
        subject = f"{document.origin}: the Secret {metadata['name']}"
        if not isinstance(namespace := metadata.get("namespace"), str) or not namespace:
            raise InspectionError(f"{subject} has no metadata.namespace; add it")
        for field in ("labels", "annotations"):
            if not isinstance(metadata.get(field) or {}, dict):
                raise InspectionError(f"{subject} has a metadata.{field} that is not a map; correct it")
        if namespace not in _SYSTEM_NAMESPACES:
            found[Key.of(manifest)] = manifest
    if not found:
        raise InspectionError("the files hold no Secrets; save them with `kubectl get secrets -A -o json`")
    return found


def made_by_sutler(secret: Json) -> bool:
    names = [*_annotations(secret), *(secret["metadata"].get("labels") or ())]
    return any(name.startswith("sutler.dev/") or name == GENERATED_FOR for name in names)


def owners_of(secrets: Iterable[Json]) -> dict[Key, Mark]:
    """The Secrets that are to await a resource, each with that resource.

    A retained Secret may name an earlier resource of the same name, so the newest Secret decides. It decides
    only for its own namespace, since any tenant can write a Secret that names another's resource.
    """
    marks = {}
    for secret in sorted(secrets, key=lambda each: str(each["metadata"].get("creationTimestamp") or "")):
        key, owner = Key.of(secret), Mark.on(secret["metadata"])
        if owner and (owner.key.namespace == key.namespace or key.name.startswith(HELD_SPEC_PREFIX)):
            marks[key] = owner
    newest = {(key.namespace, mark.kind, mark.key): mark for key, mark in marks.items()}
    return {key: mark for key, mark in marks.items() if newest[key.namespace, mark.kind, mark.key] == mark}


def came_first(
    saved: Mapping[Key, Json], live: Mapping[Key, Json | None], first_uids: Mapping[tuple[str, Key], str]
) -> list[str]:
    """The new resources and Secrets that have taken the place of saved ones."""
    resources = {
        f"{owner.kind} {owner.key}"
        for key, owner in owners_of(saved.values()).items()
        if key.namespace == owner.key.namespace
        and first_uids.get((owner.kind, owner.key), owner.first_uid) != owner.first_uid
    }
    made = {key: found for key, found in live.items() if found and made_by_sutler(found)}
    # What an earlier run wrote may have changed since. Keys keep their stamp, but NATS records lose it.
    unstamped = {key: found for key, found in made.items() if RESTORED_UNTIL not in _annotations(found)}
    ran_before = len(unstamped) < len(made)
    secrets = {
        f"Secret {key}"
        for key, found in unstamped.items()
        if (found.get("data") or {}) != (saved[key].get("data") or {})
        and (not ran_before or _annotations(found).keys() & {OWNER, GENERATED_FOR})
    }
    return sorted(resources) + sorted(secrets)


async def _first_uids(kube: KubeClient) -> dict[tuple[str, Key], str]:
    """By kind and key. A resource that has none has not been seen by the operator, and can still inherit."""
    found = {}
    for kind in catalog.kinds():
        with suppress(NotFound):  # Sutler is not installed yet
            for each in await kube.list(kind.resource):
                if first_uid := _annotations(each).get(FIRST_UID):
                    found[kind.resource.kind, Key.of(each)] = first_uid
    return found


def _namespaces(documents: Iterable[Document], secrets: Iterable[Key]) -> dict[str, Json]:
    """The saved namespaces with their labels, and bare ones for the Secrets that have none."""
    wanted: dict[str, Json] = {
        name: {"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": name}} for name, _ in secrets
    }
    for document in documents:
        if document.manifest["kind"] == "Namespace":
            wanted[document.manifest["metadata"]["name"]] = document.manifest
    return wanted


def _listed(names: Sequence[str]) -> str:
    more = f" and {len(names) - _NAMES_SHOWN} more" if len(names) > _NAMES_SHOWN else ""
    return ", ".join(names[:_NAMES_SHOWN]) + more


def _without_identity(manifest: Json, annotations: dict[str, str]) -> Json:
    """Drops the UID and the owner references: Kubernetes deletes a Secret whose owner does not exist."""
    old = manifest["metadata"]
    kept = {name: value for name, value in _annotations(manifest).items() if name != AWAITS_OWNER}
    metadata = {name: old[name] for name in ("name", "namespace", "labels") if name in old}
    body = {name: value for name, value in manifest.items() if name != "status"}
    return body | {"metadata": metadata | {"annotations": kept | annotations}}


def _annotations(manifest: Json) -> dict[str, str]:
    return manifest["metadata"].get("annotations") or {}


async def _for_each(keys: Iterable[Key], request: Callable[[Key], Awaitable[T]]) -> dict[Key, T]:
    """Makes the requests, eight at a time."""
    ordered, room = sorted(keys), asyncio.Semaphore(8)

    async def one(key: Key) -> T:
        async with room:
            return await request(key)

    return dict(zip(ordered, await asyncio.gather(*map(one, ordered)), strict=True))
