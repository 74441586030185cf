"""Real object stores as local processes."""

import json
import secrets
import shutil
from abc import ABC, abstractmethod
from collections.abc import Mapping
from contextlib import closing
from http.client import HTTPConnection, HTTPSConnection
from pathlib import Path

from sutler.s3.protocol.endpoint import Endpoint
from sutler.sandbox import programs
from sutler.sandbox.pki import Authority
from sutler.sandbox.processes import Argv, Processes, free_port, http_get


class ObjectStore(ABC):
    """Keeps its port, keys and data across a stop and a start."""

    def __init__(self, directory: Path, name: str, host: str = "127.0.0.1") -> None:
        self.host, self.port = host, free_port()
        self.url = f"http://{host}:{self.port}"
        self.access_key_id, self.secret_access_key = "sandbox-admin", secrets.token_hex(20)
        self.authority: Authority | None = None
        self.process = Processes(directory)[name]
        self.home = directory / name
        (self.home / "data").mkdir(parents=True, exist_ok=True)

    @property
    def endpoint(self) -> Endpoint:
        ca = self.authority.certificate if self.authority else None
        return Endpoint(self.url, self.access_key_id, self.secret_access_key, ca=ca)

    def start(self, wait: bool = True) -> None:
        """Starts it unless it runs, and waits until it can store objects."""
        if not self.process.running:
            self.process.start(*self._command())
        if wait:
            self.process.wait_until(self._ready)

    def stop(self) -> None:
        self.process.kill()

    @abstractmethod
    def _command(self) -> tuple[Argv, Mapping[str, str]]: ...

    @abstractmethod
    def _ready(self) -> bool: ...

    def _answers(self, path: str) -> bool:
        tls = self.endpoint.tls()
        connection = (
            HTTPSConnection(self.host, self.port, timeout=20, context=tls)
            if tls
            else HTTPConnection(self.host, self.port, timeout=20)
        )
        with closing(connection):
            connection.request("GET", path)
            return connection.getresponse().status == 200


class Minio(ObjectStore):
    def __init__(
        self, directory: Path, name: str = "minio", host: str = "127.0.0.1", *, tls: bool = False
    ) -> None:
        """It also takes buckets as hosts under `localhost`."""
        super().__init__(directory, name, host)
        if tls:
            self.url = f"https://{host}:{self.port}"
            self.authority = Authority.create(self.home / "pki")
            identity = self.authority.issue("minio", [host, "localhost"])
            (self.home / "certs").mkdir(exist_ok=True)
            shutil.copy(identity.certificate_path, self.home / "certs/public.crt")
            shutil.copy(identity.key_path, self.home / "certs/private.key")

    def _command(self) -> tuple[Argv, Mapping[str, str]]:
        flags = ["--quiet", f"--address={self.host}:{self.port}", f"--certs-dir={self.home / 'certs'}"]
        return [programs.path("minio"), "server", *flags, self.home / "data"], {
            "HOME": str(self.home),
            "MINIO_ROOT_USER": self.access_key_id,
            "MINIO_ROOT_PASSWORD": self.secret_access_key,
            "MINIO_DOMAIN": "localhost",
            "MINIO_BROWSER": "off",
            "MINIO_UPDATE": "off",
            "MINIO_CALLHOME_ENABLE": "off",
        }

    def _ready(self) -> bool:
        return self._answers("/minio/health/cluster")


class SeaweedFS(ObjectStore):
    def __init__(self, directory: Path, name: str = "seaweedfs", host: str = "127.0.0.1") -> None:
        super().__init__(directory, name, host)
        parts = ("master", "volume", "filer")
        self._ports = {f"{part}.port{kind}": free_port() for part in parts for kind in ("", ".grpc")}
        self._ports |= {"s3.port": self.port, "s3.port.grpc": free_port()}

    def _command(self) -> tuple[Argv, Mapping[str, str]]:
        key = {"accessKey": self.access_key_id, "secretKey": self.secret_access_key}
        admin = {
            "name": "admin",
            "credentials": [key],
            "actions": ["Admin", "Read", "Write", "List", "Tagging"],
        }
        config = self.home / "s3.json"
        config.write_text(json.dumps({"identities": [admin]}))
        flags = self._ports | {
            "dir": self.home / "data",
            "ip": self.host,
            "ip.bind": self.host,
            "master.telemetry": "false",
            "master.peers": "none",
            # Each bucket takes volumes of its own.
            "master.volumeSizeLimitMB": 64,
            "volume.max": 1000,
            "volume.minFreeSpace": 0,
            "filer.localSocket": self.home / "filer.sock",
            "s3": "true",
            "s3.config": config,
            "s3.localSocket": self.home / "s3.sock",
            "s3.port.iceberg": 0,
        }
        argv: Argv = [programs.path("weed"), "server", *(f"-{name}={value}" for name, value in flags.items())]
        return argv, {"HOME": str(self.home)}

    def _ready(self) -> bool:
        master = self.host, self._ports["master.port"]
        has_room = json.loads(http_get(*master, "/dir/status")[1])["Topology"]["Max"]
        # For 15 s after its first volume the master makes no other, and a write can time out waiting for one.
        assigned = (http_get(*master, f"/dir/assign?collection={name}")[0] for name in ("first", "second"))
        return bool(has_room) and self._answers("/healthz") and all(status == 200 for status in assigned)
