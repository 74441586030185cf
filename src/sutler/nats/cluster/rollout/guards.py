"""Holds the changes that would lose data, or that a rolling restart could never finish."""

from collections.abc import Iterator

from sutler.kube.resource import Json
from sutler.nats import labels
from sutler.nats.cluster import names
from sutler.nats.cluster.reasons import Hold, HoldReason, first_few
from sutler.nats.cluster.rollout import requests
from sutler.nats.cluster.rollout.changes import Need
from sutler.nats.cluster.rollout.snapshot import ClusterSnapshot
from sutler.nats.cluster.servers.health import minor
from sutler.nats.cluster.servers.server import Server
from sutler.runtime.controls import parse_bool

_AUTH_CHANGE = "a change of auth"
_EMPTY_FIRST = "back up and delete the streams first, or revert"


def hold(snapshot: ClusterSnapshot) -> Hold | None:
    """Returns the first reason to leave every server as it is."""
    checks = (_version_skew, _stranded_data, _gateway_change, _standalone_volume, _needs_restart_all)
    return next((found for check in checks for found in check(snapshot)), None)


def incompatibility(old: Json, new: Json) -> str | None:
    """Names the change that keeps servers with these two configs from working together."""
    if old.get("system_account") != new.get("system_account"):
        return _AUTH_CHANGE
    if "cluster" not in old or "cluster" not in new:
        return None
    if ("jetstream" in old) != ("jetstream" in new):
        return "turning JetStream on or off"
    if ("tls" in old["cluster"]) != ("tls" in new["cluster"]):
        return "turning route TLS on or off"
    domains = {config.get("jetstream", {}).get("domain") for config in (old, new)}
    return "a new JetStream domain" if len(domains - {None}) > 1 else None


def other_members(config: Json) -> list[str]:
    return [remote["name"] for remote in config.get("gateway", {}).get("gateways", ())]


def toggles_jetstream(server: Server, snapshot: ClusterSnapshot) -> bool:
    """Returns whether JetStream is turned on or off. That recreates the StatefulSet but keeps the claim."""
    claimed = server.claim_template is not None
    wanted = "jetstream" in snapshot.target.shared_config
    return ("jetstream" in server.config) != wanted if server.config else claimed and not wanted


def _configured(snapshot: ClusterSnapshot) -> list[Server]:
    return [server for server in snapshot.existing if server.config and server is not snapshot.leaving]


def _version_skew(snapshot: ClusterSnapshot) -> Iterator[Hold]:
    wanted = snapshot.cluster.spec.version
    for name, report in snapshot.health.reports.items():
        if abs(minor(report.varz.version) - minor(wanted)) > 1:
            fix = "set the version in between until every server runs it"
            yield Hold(
                HoldReason.VERSION_SKEW, f"{name} runs {report.varz.version}, too far from {wanted}; {fix}"
            )


def _stranded_data(snapshot: ClusterSnapshot) -> Iterator[Hold]:
    new = snapshot.target.shared_config
    for old in (server.config for server in _configured(snapshot) if "jetstream" in server.config):
        if not (at_stake := _data_at_stake(snapshot)):
            return
        if "jetstream" not in new:
            yield Hold(
                HoldReason.JETSTREAM_DATA_REMAINS,
                f"turning JetStream off would strand {at_stake}; {_EMPTY_FIRST}",
            )
        elif old.get("system_account") != new.get("system_account"):
            yield Hold(
                HoldReason.AUTH_CHANGE_BLOCKED, f"this change of auth would strand {at_stake}; {_EMPTY_FIRST}"
            )
        elif "cluster" in old and "cluster" not in new:
            yield Hold(
                HoldReason.SCALE_DOWN_BLOCKED, f"a lone server cannot take over {at_stake}; {_EMPTY_FIRST}"
            )
        elif "cluster" not in old and "cluster" in new:
            yield Hold(
                HoldReason.SCALE_UP_BLOCKED,
                f"a lone server that joins a cluster would drop {at_stake}; "
                f"{_EMPTY_FIRST} and copy them to a new NatsCluster",
            )


def _data_at_stake(snapshot: ClusterSnapshot) -> str | None:
    if snapshot.health.streams:
        return first_few(snapshot.health.streams)
    silent = [server.name for server in snapshot.existing if server.name in snapshot.health.silent]
    alive = snapshot.health.reports or any(server.ready for server in snapshot.servers)
    if silent and (alive or snapshot.cluster.status.version) and not snapshot.restarts_all:
        return f"any streams on the silent {first_few(silent)}"
    return None


def _gateway_change(snapshot: ClusterSnapshot) -> Iterator[Hold]:
    new, allowed = snapshot.target.shared_config, snapshot.annotations.get(labels.ALLOW_GATEWAY_CHANGE)
    running = [server.config for server in _configured(snapshot) if "jetstream" in server.config]
    if not running or "jetstream" not in new or parse_bool(allowed):
        return
    consent = f'add the annotation {labels.ALLOW_GATEWAY_CHANGE}: "true" to the manifest'
    if other_members(new) and not any(map(other_members, running)):
        yield Hold(
            HoldReason.OWN_META_GROUP,
            "this cluster has a meta group of its own, and when two meet the streams of one are deleted; "
            f"if none of {first_few(other_members(new))} has run JetStream yet, {consent}; otherwise revert, "
            "and create a new NatsCluster that has the gateway from the start",
        )
    shared = all(map(other_members, running)) and snapshot.health.meta_size > len(snapshot.existing)
    if shared and "gateway" not in new:
        yield Hold(
            HoldReason.SHARED_META_GROUP,
            "the meta group spans other clusters, and may lose its quorum without the gateway; "
            f"remove their servers from it first, or {consent}",
        )


def _standalone_volume(snapshot: ClusterSnapshot) -> Iterator[Hold]:
    new = snapshot.target.shared_config
    for server in snapshot.servers:
        marks = server.claim["metadata"].get("annotations", {}) if server.claim else {}
        gone = not server.exists and server is not snapshot.leaving
        if gone and labels.STANDALONE in marks and "cluster" in new and "jetstream" in new:
            yield Hold(
                HoldReason.SCALE_UP_BLOCKED,
                f"the volume {names.claim(server.name)} is that of a lone server, whose streams a cluster "
                "would drop; start with one replica and no gateway, or delete the volume",
            )


def _needs_restart_all(snapshot: ClusterSnapshot) -> Iterator[Hold]:
    if snapshot.serves_nothing or len(snapshot.existing) < 2:
        return
    for server in _configured(snapshot):
        need, new = snapshot.changes[server.name].need, snapshot.target.shared_config
        if not (change := incompatibility(server.config, new) or _new_authority(server, snapshot)):
            continue
        reason = HoldReason.AUTH_CHANGE_BLOCKED if change == _AUTH_CHANGE else HoldReason.RESTART_ALL_REQUIRED
        if need is Need.REPLACE and not toggles_jetstream(server, snapshot):
            yield Hold(
                reason, f"{change} cannot go with a new volumeClaimTemplate; make one change at a time"
            )
        elif not snapshot.restarts_all:
            yield Hold(
                reason,
                f"after {change}, restarted servers cannot work with the others; revert, or accept an outage "
                f"and {requests.how_to_ask(snapshot.annotations, labels.RESTART_ALL, 'true')}",
            )


def _new_authority(server: Server, snapshot: ClusterSnapshot) -> str | None:
    """Detects a new route CA that needs restarts. A reload is safe, as the routes stay connected."""
    noted = server.current.annotations.get(labels.ROUTE_AUTHORITIES, "") if server.current else ""
    trusted, wanted = set(noted.split(",")) - {""}, snapshot.target.route_authorities
    reloads = snapshot.changes[server.name].need is Need.RELOAD
    if trusted and wanted and trusted.isdisjoint(wanted) and not reloads:
        return "a change of the routes' certificate authority"
    return None
