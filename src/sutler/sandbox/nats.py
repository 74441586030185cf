"""Real nats-servers as local processes: one, a cluster, or several clusters joined by gateways."""

import json
import shutil
import signal
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from sutler.sandbox import programs
from sutler.sandbox.client import Json
from sutler.sandbox.pki import Authority
from sutler.sandbox.processes import Processes, free_port, http_get


@dataclass(frozen=True)
class OperatorMode:
    """Trusts the operator `jwt`, with a full resolver. `preload` must hold the system account's JWT."""

    jwt: str
    system_account: str
    preload: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Tls:
    """TLS towards clients. With `verify`, they must show a certificate."""

    verify: bool = False


def merged(base: Json, extra: Json) -> Json:
    """A deep copy of `base` merged with `extra`. None removes a key."""
    result: Json = {}
    for key, value in (base | extra).items():
        if isinstance(value, dict):
            beneath = base.get(key)
            result[key] = merged(beneath if isinstance(beneath, dict) else {}, value)
        elif value is not None:
            result[key] = value
    return result


class NatsServer:
    """One server. Edits to `config` and `version` apply from the next start or reload."""

    def __init__(self, directory: Path, name: str, version: str, host: str) -> None:
        self.name, self.version, self.host = name, version, host
        self.port, self.monitor_port, self.route_port, self.gateway_port = (free_port() for _ in range(4))
        self.url = f"nats://{host}:{self.port}"
        self.data = directory / name
        self.config: Json = {}
        self.process = Processes(directory)[name]
        self._config_path = directory / f"{name}.conf"

    def start(self, wait: bool = True) -> None:
        """Starts it unless it runs, and waits until it accepts clients."""
        if not self.process.running:
            self._write_config()
            self.process.start([programs.nats_server(self.version), "--config", self._config_path])
        if wait:
            self.process.wait_until(lambda: self.monitor("healthz?js-server-only=true")["status"] == "ok")

    def reload(self) -> None:
        before = self.monitor("varz")["config_load_time"]
        self._write_config()
        self.process.signal(signal.SIGHUP)
        self.process.wait_until(lambda: self.monitor("varz")["config_load_time"] != before, "the reload", 30)

    def stop(self) -> None:
        self.process.stop()

    def kill(self) -> None:
        self.process.kill()

    def pause(self) -> None:
        self.process.pause()

    def resume(self) -> None:
        self.process.resume()

    def wipe(self) -> None:
        """Stops it, and deletes its streams and account JWTs."""
        self.kill()
        shutil.rmtree(self.data, ignore_errors=True)

    def log(self, lines: int | None = None) -> str:
        return self.process.log(lines)

    def monitor(self, endpoint: str) -> Json:
        answer: Json = json.loads(http_get(self.host, self.monitor_port, f"/{endpoint.lstrip('/')}")[1])
        return answer

    def _write_config(self) -> None:
        self._config_path.write_text(json.dumps(self.config, indent=2, ensure_ascii=False))


class NatsServers:
    """`size` servers named `name`-0 and so on, which form the cluster `name` if there are several."""

    def __init__(
        self,
        directory: Path,
        size: int = 1,
        *,
        version: str = programs.NATS_VERSION,
        name: str = "nats",
        jetstream: bool = True,
        operator: OperatorMode | None = None,
        tags: Sequence[Sequence[str]] = (),
        tls: Tls | None = None,
        config: Json | None = None,
        host: str = "127.0.0.1",
    ) -> None:
        self.directory, self.name, self.version, self.host = directory, name, version, host
        self.jetstream, self.operator = jetstream, operator
        self._shared = config or {}
        if tls:
            self.ca = Authority.create(directory / "pki")
            self.client = self.ca.issue("client")
            identity = self.ca.issue("server", [host, "localhost"])
            listener = {
                "cert_file": str(identity.certificate_path),
                "key_file": str(identity.key_path),
                "ca_file": str(self.ca.certificate_path),
                "verify": tls.verify,
                "timeout": 10,
            }
            self._shared = merged({"tls": listener}, self._shared)
        self._gateways: list[NatsServers] = []
        self.servers = [NatsServer(directory, f"{name}-{index}", version, host) for index in range(size)]
        for index, server in enumerate(self.servers):
            server.config = self._config(server, tags[index] if index < len(tags) else ())

    def __getitem__(self, index: int) -> NatsServer:
        return self.servers[index]

    def __iter__(self) -> Iterator[NatsServer]:
        return iter(self.servers)

    @property
    def url(self) -> str:
        return self.servers[0].url

    @property
    def urls(self) -> list[str]:
        return [server.url for server in self]

    def start(self, wait: bool = True) -> None:
        for server in self:
            server.start(wait=False)
        if wait:
            self.wait_ready()

    def stop(self) -> None:
        for server in self:
            server.kill()

    def wait_ready(self) -> None:
        """Waits until the running servers are healthy, see each other, and have a JetStream leader."""
        running = [server for server in self if server.process.running] or self.servers
        for server in running:
            server.process.wait_until(partial(self._is_ready, server, len(running)))

    def add_server(self, tags: Sequence[str] = (), version: str = "") -> NatsServer:
        """Grows a cluster by one server."""
        name = f"{self.name}-{len(self.servers)}"
        server = NatsServer(self.directory, name, version or self.version, self.host)
        self.servers.append(server)
        server.config = self._config(server, tags)
        server.start()
        self.wait_ready()
        return server

    def link(self, clusters: Sequence["NatsServers"]) -> None:
        """Configures gateways to `clusters`, from the next start on."""
        self._gateways = [cluster for cluster in clusters if cluster is not self]
        for server in self:
            server.config = merged(self._gateway_config(server), server.config)

    def _is_ready(self, server: NatsServer, running: int) -> bool:
        # A server misses a deleted account for as long as that account's streams are kept.
        if any(
            each["type"] != "ACCOUNT" for each in server.monitor("healthz?details=true").get("errors", [])
        ):
            return False
        if len({route["remote_id"] for route in server.monitor("routez").get("routes") or []}) < running - 1:
            return False
        if self._gateways and not server.monitor("gatewayz").get("outbound_gateways"):
            return False
        meta = server.monitor("jsz").get("meta_cluster")
        if meta is None or meta.get("leader") != server.name:
            return meta is None or bool(meta.get("leader"))
        # The leader places streams only on peers that it has heard from.
        return sum(peer["current"] for peer in meta.get("replicas", [])) >= running - 1

    def _config(self, server: NatsServer, tags: Sequence[str]) -> Json:
        config: Json = {
            "server_name": server.name,
            "listen": f"{self.host}:{server.port}",
            "http": f"{self.host}:{server.monitor_port}",
        }
        if tags:
            config["server_tags"] = list(tags)
        if self.jetstream:
            config["jetstream"] = {"store_dir": str(server.data)}
        if len(self.servers) > 1:
            config["cluster"] = {
                "name": self.name,
                "listen": f"{self.host}:{server.route_port}",
                "routes": [f"nats://{self.host}:{peer.route_port}" for peer in self if peer is not server],
            }
        if self.operator:
            config |= {
                "operator": self.operator.jwt,
                "system_account": self.operator.system_account,
                "resolver": {"type": "full", "dir": str(server.data / "jwt"), "allow_delete": True},
                "resolver_preload": dict(self.operator.preload),
            }
        return merged(config | self._gateway_config(server), self._shared)

    def _gateway_config(self, server: NatsServer) -> Json:
        remotes = [
            {"name": cluster.name, "urls": [f"nats://{peer.host}:{peer.gateway_port}" for peer in cluster]}
            for cluster in self._gateways
        ]
        listen = f"{self.host}:{server.gateway_port}"
        return {"gateway": {"name": self.name, "listen": listen, "gateways": remotes}} if remotes else {}


def connect_gateways(*clusters: NatsServers) -> None:
    """Starts `clusters`, which must not be running yet, as one supercluster."""
    for cluster in clusters:
        cluster.link(clusters)
        cluster.start(wait=False)
    for cluster in clusters:
        cluster.wait_ready()
