"""The Kubernetes objects of a Barbican. Those that are optional are None while their block is absent."""

import json
from collections.abc import Iterable, Mapping, Sequence

from yarl import URL

from sutler.barbican import labels
from sutler.barbican.api.barbican import API_PORT, Barbican
from sutler.barbican.server import pods
from sutler.barbican.server.logins import Login, database_address
from sutler.barbican.server.upgrades import Installed
from sutler.kube.resource import Json
from sutler.workloads import objects

ACCOUNTS = "sutler.dev/accounts"
"""On the Deployment: a digest of the server and user of each login in its config."""
AUTOSCALED = "sutler.dev/autoscaled"
"""On the Deployment: Sutler has stopped setting its replicas."""
TIMEOUTS = "sutler.dev/timeouts"
"""On the Deployment: its pods were given timeouts. The config cannot tell, as extraConfig may set them."""
INDEXES = "sutler.dev/indexes"
"""On the db-index Job: a digest of the image and the database. It succeeds once for each."""

_DEFAULT_STRATEGY = {"type": "RollingUpdate", "rollingUpdate": {"maxSurge": 1, "maxUnavailable": 0}}


def named(
    barbican: Barbican, suffix: str = "", annotations: Mapping[str, str] | None = None, **body: object
) -> Json:
    metadata = {
        "name": barbican.name + suffix,
        "namespace": barbican.namespace,
        "labels": labels.of(barbican.name),
        **({"annotations": dict(annotations)} if annotations else {}),
    }
    return {"metadata": metadata, **body}


def config_name(barbican: Barbican, files: Mapping[str, str]) -> str:
    return f"{barbican.name}-config-{labels.digest(json.dumps(files, sort_keys=True))[:8]}"


def deployment(
    barbican: Barbican,
    config: str,
    logins: Sequence[Login],
    store_ca: str | None,
    platform: pods.Platform = pods.DEFAULT_PLATFORM,
    *,
    timeouts: bool = True,
) -> Json:
    settings = barbican.spec.deployment
    spec = {
        "selector": {"matchLabels": labels.selecting(barbican.name)},
        "strategy": settings.strategy.to_json() if settings.strategy else _DEFAULT_STRATEGY,
        "template": pods.api(barbican, config, logins, store_ca, platform, timeouts=timeouts),
        **({} if barbican.spec.autoscaling else {"replicas": settings.replicas}),
    }
    annotations = {ACCOUNTS: ",".join(login.account for login in logins)}
    if timeouts:
        annotations[TIMEOUTS] = "true"
    if barbican.spec.autoscaling:
        annotations[AUTOSCALED] = "true"
    return named(barbican, annotations=annotations, spec=spec)


def has_timeouts(live: Json | None) -> bool:
    return live is not None and TIMEOUTS in live["metadata"].get("annotations", {})


def service(barbican: Barbican) -> Json:
    port = objects.service_port(pods.API_CONTAINER, API_PORT) | {"protocol": "TCP"}
    return named(barbican, spec={"selector": labels.selecting(barbican.name, "api"), "ports": [port]})


def disruption_budget(barbican: Barbican) -> Json:
    # With one pod, minAvailable would keep its node from ever draining.
    limit = {"maxUnavailable": 1} if barbican.spec.min_replicas == 1 else {"minAvailable": 1}
    given = barbican.spec.pod_disruption_budget
    spec = objects.disruption_budget_spec(
        labels.selecting(barbican.name), given.to_json() if given else limit
    )
    spec["selector"]["matchExpressions"] = [
        {"key": "batch.kubernetes.io/job-name", "operator": "DoesNotExist"}
    ]
    return named(barbican, spec=spec)


def db_sync_job(barbican: Barbican, config: str, database: Login, platform: pods.Platform) -> Json:
    template = pods.db_sync(barbican, config, database, platform)
    installs = Installed(barbican.spec.open_stack_release, str(barbican.spec.image))
    digest = labels.digest(json.dumps(template, sort_keys=True), installs.release)
    annotations = {labels.POD_SPEC_HASH: digest, **installs.annotations}
    return _job(barbican, "db-sync", annotations, template)


def db_index_job(barbican: Barbican, config: str, database: Login, platform: pods.Platform) -> Json:
    template = pods.db_index(barbican, config, database, platform)
    annotations = {
        labels.POD_SPEC_HASH: labels.digest(json.dumps(template, sort_keys=True)),
        INDEXES: labels.digest(str(barbican.spec.image), database_address(barbican)),
    }
    return _job(barbican, "db-index", annotations, template)


def _job(barbican: Barbican, component: str, annotations: Mapping[str, str], template: Json) -> Json:
    job = named(barbican, f"-{component}", annotations, spec={"backoffLimit": 4, "template": template})
    job["metadata"]["labels"] = labels.of(barbican.name, component)
    return job


def db_clean_cron_job(
    barbican: Barbican, config: str, database: Login, platform: pods.Platform, *, migrated: bool
) -> Json:
    clean = barbican.spec.cleaning
    job = {
        "metadata": {"labels": labels.of(barbican.name, "db-clean")},
        "spec": {
            "activeDeadlineSeconds": 3600,
            "template": pods.db_clean(barbican, config, database, platform),
        },
    }
    spec = {
        "schedule": clean.schedule or "1 0 * * *",
        "concurrencyPolicy": "Forbid",
        "suspend": bool(clean.suspend) or not migrated,
        "jobTemplate": job,
    }
    return named(barbican, "-db-clean", spec=spec)


def autoscaler(barbican: Barbican) -> Json | None:
    scaling = barbican.spec.autoscaling
    if not scaling:
        return None
    targets = {"cpu": scaling.target_cpu_utilization, "memory": scaling.target_memory_utilization}
    metrics = [
        {
            "type": "Resource",
            "resource": {"name": name, "target": {"type": "Utilization", "averageUtilization": percent}},
        }
        for name, percent in targets.items()
        if percent
    ]
    spec = {
        "scaleTargetRef": {"apiVersion": "apps/v1", "kind": "Deployment", "name": barbican.name},
        "minReplicas": barbican.spec.min_replicas,
        "maxReplicas": scaling.max_replicas,
        "metrics": metrics,
        **({"behavior": scaling.behavior.to_json()} if scaling.behavior else {}),
    }
    return named(barbican, spec=spec)


def vertical_autoscaler(barbican: Barbican) -> Json | None:
    scaling = barbican.spec.deployment.vertical_autoscaling
    if not scaling:
        return None
    given = scaling.to_json()
    bounds: Json = {field: given[field] for field in ("minAllowed", "maxAllowed") if field in given}
    policy = {
        "containerName": "*",
        "controlledValues": "RequestsOnly",
        "controlledResources": ["cpu", "memory"],
        **bounds,
    }
    spec = {
        "targetRef": {"apiVersion": "apps/v1", "kind": "Deployment", "name": barbican.name},
        "updatePolicy": {field: given[field] for field in ("updateMode", "minReplicas") if field in given},
        "resourcePolicy": {"containerPolicies": [policy]},
    }
    return named(barbican, spec=spec)


def http_route(barbican: Barbican) -> Json | None:
    gateway = barbican.spec.gateway
    if not gateway:
        return None
    rule = {
        "matches": [{"path": {"type": "PathPrefix", "value": gateway.path}}],
        "backendRefs": [{"name": barbican.name, "port": API_PORT}],
    }
    spec = {"parentRefs": [gateway.parent_ref.to_json()], "hostnames": [gateway.hostname], "rules": [rule]}
    return named(barbican, annotations=gateway.annotations, spec=spec)


def network_policy(barbican: Barbican, store_urls: Iterable[str], operator_namespace: str) -> Json | None:
    spec, policy = barbican.spec, barbican.spec.network_policy
    if not policy:
        return None
    peers = [source.to_json() for source in policy.ingress]
    if spec.gateway:
        gateway = objects.namespace_peer(spec.gateway.parent_ref.namespace or barbican.namespace)
        peers += [] if gateway in peers else [gateway]
    health_check = objects.namespace_peer(operator_namespace) | objects.pod_peer({labels.NAME: "sutler"})
    ports = {
        53,
        spec.database.port,
        *(URL(url).port or 443 for url in (spec.keystone_endpoint, *store_urls)),
        *(_cache_port(address) for address in spec.cache.addresses),
    }
    peers += [] if spec.target_cluster_ref else [health_check]
    ingress = [{"from": peers, "ports": objects.tcp_ports(API_PORT)}]
    egress = [
        {"ports": [{"protocol": "UDP", "port": 53}, *objects.tcp_ports(*sorted(ports))]},
        *(rule.to_json() for rule in policy.additional_egress),
    ]
    return named(barbican, spec=objects.network_policy_spec(labels.selecting(barbican.name), ingress, egress))


def _cache_port(address: str) -> int:
    _, colon, port = address.rpartition(":")
    return int(port) if colon and port.isdigit() else 11211
