"""The changes that would lose data, or that a restart of one server at a time could never finish."""

from collections.abc import Iterator

from sutler.kube.resource import Json
from sutler.nats.cluster import names, requests
from sutler.nats.cluster.holds import Hold, some
from sutler.nats.cluster.observation import minor
from sutler.nats.cluster.servers import Server
from sutler.nats.cluster.situation import Situation
from sutler.nats.cluster.verdict import Need
from sutler.runtime.controls import parse_bool

_EMPTY_FIRST = "back up and delete the streams first, or revert"


def hold(now: Situation) -> Hold | None:
    """What keeps every server as it is."""
    checks = (_version_skew, _stranded_data, _gateway_change, _standalone_volume, _parting)
    return next((found for check in checks for found in check(now)), None)


def incompatibility(old: Json, new: Json) -> str | None:
    """The change that keeps servers with these two configs from working together."""
    if old.get("system_account") != new.get("system_account"):
        return "a change of auth"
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


def toggles_jetstream(server: Server, now: Situation) -> bool:
    """Then its StatefulSet is made anew, and its volume is kept."""
    claimed = server.claim_template is not None
    wanted = "jetstream" in now.target.shared_config
    return ("jetstream" in server.config) != wanted if server.config else claimed and not wanted


def _configured(now: Situation) -> list[Server]:
    return [server for server in now.existing if server.config and server is not now.leaving]


def _version_skew(now: Situation) -> Iterator[Hold]:
    wanted = now.cluster.spec.version
    for name, report in now.seen.reports.items():
        if abs(minor(report.varz.version) - minor(wanted)) > 1:
            cure = "set the version in between until every server runs it"
            yield Hold("VersionSkew", f"{name} runs {report.varz.version}, too far from {wanted}; {cure}")


def _stranded_data(now: Situation) -> Iterator[Hold]:
    new = now.target.shared_config
    for old in (server.config for server in _configured(now) if "jetstream" in server.config):
        if not (at_stake := _data_at_stake(now)):
            return
        if "jetstream" not in new:
            yield Hold(
                "JetStreamDataRemains", f"turning JetStream off would strand {at_stake}; {_EMPTY_FIRST}"
            )
        elif old.get("system_account") != new.get("system_account"):
            yield Hold("AuthChangeBlocked", f"this change of auth would strand {at_stake}; {_EMPTY_FIRST}")
        elif "cluster" in old and "cluster" not in new:
            yield Hold("ScaleDownBlocked", f"a lone server cannot take over {at_stake}; {_EMPTY_FIRST}")
        elif "cluster" not in old and "cluster" in new:
            yield Hold(
                "ScaleUpBlocked",
                f"a lone server that joins a cluster would drop {at_stake}; "
                f"{_EMPTY_FIRST} and copy them to a new NatsCluster",
            )


def _data_at_stake(now: Situation) -> str | None:
    if now.seen.streams:
        return some(now.seen.streams)
    silent = [server.name for server in now.existing if server.name in now.seen.silent]
    has_run = now.cluster.status.version or now.seen.reports or any(server.ready for server in now.servers)
    if silent and has_run and not now.restarts_all:
        return f"any streams on the silent {some(silent)}"
    return None


def _gateway_change(now: Situation) -> Iterator[Hold]:
    new, running = now.target.shared_config, [s.config for s in _configured(now) if "jetstream" in s.config]
    if not running or "jetstream" not in new or parse_bool(now.annotations.get(names.ALLOW_GATEWAY_CHANGE)):
        return
    consent = f'add the annotation {names.ALLOW_GATEWAY_CHANGE}: "true" to the manifest'
    if other_members(new) and not any(map(other_members, running)):
        yield Hold(
            "OwnMetaGroup",
            "this cluster has a meta group of its own, and when two meet the streams of one are deleted; "
            f"if none of {some(other_members(new))} has run JetStream yet, {consent}; otherwise revert, "
            "and create a new NatsCluster that has the gateway from the start",
        )
    if "gateway" not in new and all(map(other_members, running)) and now.seen.meta_size > len(now.existing):
        yield Hold(
            "SharedMetaGroup",
            "the meta group spans other clusters, and may lose its quorum without the gateway; "
            f"remove their servers from it first, or {consent}",
        )


def _standalone_volume(now: Situation) -> Iterator[Hold]:
    new = now.target.shared_config
    for server in now.servers:
        marks = server.claim["metadata"].get("annotations", {}) if server.claim else {}
        gone = not server.exists and server is not now.leaving
        if gone and names.STANDALONE in marks and "cluster" in new and "jetstream" in new:
            yield Hold(
                "ScaleUpBlocked",
                f"the volume {names.claim(server.name)} is that of a lone server, whose streams a cluster "
                "would drop; start with one replica and no gateway, or delete the volume",
            )


def _parting(now: Situation) -> Iterator[Hold]:
    if now.serves_nothing or len(now.existing) < 2:
        return
    for server in _configured(now):
        need = now.verdicts[server.name].need
        change = incompatibility(server.config, now.target.shared_config) or _new_authority(server, now)
        if not change:
            continue
        reason = "AuthChangeBlocked" if change == "a change of auth" else "RestartAllRequired"
        if need is Need.REPLACE and not toggles_jetstream(server, now):
            yield Hold(
                reason, f"{change} cannot go with a new volumeClaimTemplate; make one change at a time"
            )
        elif not now.restarts_all:
            yield Hold(
                reason,
                f"after {change}, restarted servers cannot work with the others; revert, or accept an outage "
                f"and {requests.how_to_ask(now.annotations, names.RESTART_ALL, 'true')}",
            )


def _new_authority(server: Server, now: Situation) -> str | None:
    """A reload takes a new authority in its stride, since it reaches every server and keeps their routes."""
    trusted = set(
        (server.given.notes.get(names.ROUTE_AUTHORITIES, "") if server.given else "").split(",")
    ) - {""}
    wanted = now.target.route_authorities
    if (
        trusted
        and wanted
        and trusted.isdisjoint(wanted)
        and now.verdicts[server.name].need is not Need.RELOAD
    ):
        return "a change of the routes' certificate authority"
    return None
