"""The pod templates of the API and of the Jobs."""

from collections.abc import Sequence
from dataclasses import dataclass

from sutler.barbican import labels
from sutler.barbican.api.barbican import API_PORT, Barbican, BarbicanSpec
from sutler.barbican.api.workload import DbClean, Jobs
from sutler.barbican.server import scripts
from sutler.barbican.server.config import CONFIG_DIR, STORE_CA_DIR, TIMEOUT_SECONDS, sets
from sutler.barbican.server.logins import DATABASE_TLS_DIR, Login
from sutler.kube.resource import Json
from sutler.workloads.pods import hardened_container, hardened_pod

USER_ID = 42424
API_CONTAINER = "barbican-api"
SYNC_COMMAND = ["barbican-manage", "db", "upgrade"]

BATCH_FLAGS = {"batchSize": "--batch-size", "batchPauseMilliseconds": "--batch-pause-ms"}

_DATABASE_TIMEOUTS = {
    "name": "OS_DATABASE__CONNECTION_PARAMETERS",
    "value": f"read_timeout={TIMEOUT_SECONDS}&write_timeout={TIMEOUT_SECONDS}",
}
_DEFAULT_RESOURCES = {
    "requests": {"cpu": "100m", "memory": "256Mi"},
    "limits": {"cpu": "500m", "memory": "512Mi"},
}
_ACCESS_LOG = "%(addr) %(method) %(uri) %(status) %(rsize)B %(msecs)ms"


@dataclass(frozen=True)
class Platform:
    """What the pods must know of the cluster."""

    fixed_user_ids: bool = True
    ipv6: bool = False


DEFAULT_PLATFORM = Platform()


def is_ipv6(service: Json) -> bool:
    """The Service gets the cluster's first family, as do the addresses at which the kubelet probes."""
    return "IPv6" in service["spec"].get("ipFamilies", ())


def api_command(spec: BarbicanSpec, ipv6: bool) -> list[str]:
    uwsgi = spec.api_server.uwsgi
    if not uwsgi.http_keep_alive:
        keep_alive = ["--add-header", "Connection: close"]  # uWSGI would hang up without saying so
    elif uwsgi.http_keep_alive_timeout:
        keep_alive = [f"--http-keepalive={max(uwsgi.http_keep_alive_timeout, 2)}"]  # 1 means only "on"
    else:
        keep_alive = ["--http-keepalive"]
    # uWSGI cannot escape JSON, and Barbican logs each request itself.
    logging = ["--disable-logging"] if spec.logging.format == "json" else ["--log-format", _ACCESS_LOG]
    return [
        *("uwsgi", "--http", f"{'[::]' if ipv6 else ''}:{API_PORT}", *keep_alive, "--log-master", *logging),
        *("--module", "barbican.wsgi.api:application", "--master", "--lazy-apps", "--need-app"),
        *("--processes", str(uwsgi.processes), "--threads", str(uwsgi.threads)),
        *(("--harakiri", str(uwsgi.harakiri)) if uwsgi.harakiri else ()),
        # By default SIGTERM reloads. The hook lets requests under way finish.
        *("--die-on-term", "--hook-master-start", "unix_signal:15 gracefully_kill_them_all"),
        # uWSGI allocates for every possible descriptor, and some runtimes allow a billion.
        *("--max-fd", "16384"),
    ]


def clean_command(clean: DbClean) -> list[str]:
    command = [
        *("barbican-manage", "db", "clean", "--min-days", str(clean.days)),
        *(["--soft-delete-expired-secrets"] if clean.soft_delete_expired_secrets is not False else []),
        *(["--clean-unassociated-projects"] if clean.clean_unassociated_projects else []),
    ]
    given = clean.to_json()
    batching = [f"{flag}={given[field]}" for field, flag in BATCH_FLAGS.items() if field in given]
    return ["python3", "-c", scripts.WITH_SUPPORTED_FLAGS, *command, "--", *batching] if batching else command


def api(
    barbican: Barbican,
    config: str,
    logins: Sequence[Login],
    store_ca: str | None,
    platform: Platform = DEFAULT_PLATFORM,
    *,
    timeouts: bool = True,
) -> Json:
    """`config` and `store_ca` name Secrets."""
    settings = barbican.spec.deployment
    command = api_command(barbican.spec, platform.ipv6)
    template = _template(barbican, "api", API_CONTAINER, command, config, logins, platform)
    pod = template["spec"]
    if timeouts and not sets(barbican.spec, "database", "connection_parameters"):
        pod["containers"][0]["env"].append(_DATABASE_TIMEOUTS)  # not in the config: a migration takes longer
    if store_ca:
        _mount(pod, "secret-store-ca", STORE_CA_DIR, _projected((store_ca, {"ca.crt": "ca.crt"})))
    check = {"httpGet": {"path": "/healthcheck", "port": API_PORT}}
    pod["containers"][0] |= {
        "ports": [{"name": API_CONTAINER, "containerPort": API_PORT, "protocol": "TCP"}],
        "startupProbe": check | {"periodSeconds": 2, "failureThreshold": 150, "timeoutSeconds": 8},
        "readinessProbe": check | {"periodSeconds": 15, "failureThreshold": 3, "timeoutSeconds": 10},
        "livenessProbe": check | {"periodSeconds": 20, "failureThreshold": 3, "timeoutSeconds": 10},
    }
    if seconds := settings.pre_stop_sleep_seconds:
        pod["containers"][0]["lifecycle"] = {"preStop": {"sleep": {"seconds": seconds}}}
    pod["terminationGracePeriodSeconds"] = settings.termination_grace_period_seconds
    if spread := _spread(barbican):
        pod["topologySpreadConstraints"] = spread
    return template


def db_sync(barbican: Barbican, config: str, database: Login, platform: Platform) -> Json:
    template = _template(barbican, "db-sync", "db-sync", SYNC_COMMAND, config, [database], platform)
    template["spec"]["restartPolicy"] = "Never"
    return template


def db_index(barbican: Barbican, config: str, database: Login, platform: Platform) -> Json:
    command = ["python3", "-c", scripts.ADD_INDEXES]
    template = _template(barbican, "db-index", "db-index", command, config, [database], platform)
    template["spec"]["restartPolicy"] = "Never"
    return template


def db_clean(barbican: Barbican, config: str, database: Login, platform: Platform) -> Json:
    command = clean_command(barbican.spec.cleaning)
    template = _template(barbican, "db-clean", "db-clean", command, config, [database], platform)
    template["spec"]["restartPolicy"] = "OnFailure"
    return template


def config_of(template: Json) -> str | None:
    """The config Secret that a pod, or a template for one, mounts."""
    volumes = template["spec"].get("volumes", ())
    return next((v["secret"]["secretName"] for v in volumes if v["name"] == "config" and "secret" in v), None)


def runs(deployment: Json | None, config: str | None, image: str) -> bool:
    """Whether the Deployment has this config Secret and this image."""
    template = deployment["spec"]["template"] if deployment else None
    return bool(
        template and (config_of(template), template["spec"]["containers"][0]["image"]) == (config, image)
    )


def store_ca_of(template: Json, directory: str) -> str | None:
    """Returns the name of the Secret that an API pod template mounts at `directory`."""
    pod = template["spec"]
    mounts = pod["containers"][0].get("volumeMounts", ())
    names = [mount["name"] for mount in mounts if mount["mountPath"].rstrip("/") == directory]
    volume: Json = next((each for each in pod.get("volumes", ()) if each["name"] in names), {})
    source = (volume.get("projected", {}).get("sources") or [volume])[0].get("secret", {})
    return source.get("name") or source.get("secretName") or None


def _template(
    barbican: Barbican,
    component: str,
    name: str,
    command: list[str],
    config: str,
    logins: Sequence[Login],
    platform: Platform,
) -> Json:
    spec = barbican.spec
    scheduling = _scheduling(spec, of_job=component != "api")
    container = {
        "name": name,
        "image": str(spec.image),
        "command": command,
        "env": [login.env for login in logins],
        "resources": scheduling.pop("resources", _DEFAULT_RESOURCES),
        "terminationMessagePolicy": "FallbackToLogsOnError",
        **({"imagePullPolicy": spec.image.pull_policy} if spec.image.pull_policy else {}),
        **hardened_container(),
    }
    user_ids = (
        dict.fromkeys(("runAsUser", "runAsGroup", "fsGroup"), USER_ID) if platform.fixed_user_ids else {}
    )
    pod: Json = {
        "containers": [container],
        "enableServiceLinks": False,
        **hardened_pod(runAsNonRoot=True, **user_ids),
        **{field: value for field, value in scheduling.items() if value},
    }
    _mount(pod, "config", CONFIG_DIR, {"secret": {"secretName": config}})
    _mount(pod, "tmp", "/tmp", {"emptyDir": {}})
    if tls := spec.database.active_tls:
        authority = (tls.ca_bundle_secret_ref.name, {tls.ca_bundle_secret_ref.key or "ca.crt": "ca.crt"})
        client = (tls.client_cert_secret_ref.name, {"tls.crt": "tls.crt", "tls.key": "tls.key"})
        _mount(pod, "db-tls", DATABASE_TLS_DIR, _projected(authority, client))
    metadata = {
        "labels": labels.of(barbican.name, component),
        "annotations": {login.annotation: login.digest for login in logins},
    }
    return {"metadata": metadata, "spec": pod}


def _scheduling(spec: BarbicanSpec, *, of_job: bool) -> Json:
    """The container's resources, and the pod's priority and placement."""
    settings = spec.deployment.model_dump(mode="json", exclude_none=True, include=set(Jobs.model_fields))
    if not of_job:
        return settings
    # Rules that keep API pods apart could leave no node for a Job.
    on_nodes = {kind: rules for kind, rules in settings.get("affinity", {}).items() if kind == "nodeAffinity"}
    return settings | {"affinity": on_nodes} | (spec.jobs.to_json() if spec.jobs else {})


def _mount(pod: Json, name: str, path: str, source: Json) -> None:
    pod.setdefault("volumes", []).append({"name": name, **source})
    mount = {"name": name, "mountPath": path, **({} if "emptyDir" in source else {"readOnly": True})}
    pod["containers"][0].setdefault("volumeMounts", []).append(mount)


def _projected(*secrets: tuple[str, dict[str, str]]) -> Json:
    """Only the named keys: a Secret with an authority's certificate may hold its private key too."""
    sources = [
        {"secret": {"name": name, "items": [{"key": key, "path": path} for key, path in files.items()]}}
        for name, files in secrets
    ]
    return {"projected": {"sources": sources}}


def _spread(barbican: Barbican) -> list[Json]:
    given = barbican.spec.deployment.topology_spread_constraints
    if given is not None:
        return [constraint.to_json() for constraint in given]
    return [
        {
            "topologyKey": key,
            "maxSkew": 1,
            "whenUnsatisfiable": "ScheduleAnyway",
            "labelSelector": {"matchLabels": labels.selecting(barbican.name, "api")},
        }
        for key in ("topology.kubernetes.io/zone", "kubernetes.io/hostname")
    ]
