"""Builds images without Docker, and hands them to a node as OCI archives."""

import hashlib
import json
import platform
import tarfile
import tempfile
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

from sutler.sandbox import programs
from sutler.sandbox.client import Json
from sutler.sandbox.node import layers

PAUSE_IMAGE = "localhost/pause:1"
SHELL_IMAGE = "localhost/busybox:1"
EXPORTER = programs.GoModule("github.com/nats-io/prometheus-nats-exporter", "0.20.2")

# Images of one static program at /NAME, as in the official images.
_PROGRAM_IMAGES: dict[str, tuple[programs.GoModule, str]] = {
    **{f"nats:{v}": (programs.nats_server_module(v), "nats-server") for v in programs.NATS_VERSIONS},
    f"natsio/prometheus-nats-exporter:{EXPORTER.version}": (EXPORTER, "prometheus-nats-exporter"),
}
STOCK_IMAGES = (PAUSE_IMAGE, SHELL_IMAGE, *_PROGRAM_IMAGES)

_MEDIA = "application/vnd.oci.image"


def qualified(name: str) -> str:
    """The name under which the kubelet asks for an image: `nats:2` is `docker.io/library/nats:2`."""
    first, slash, _ = name.partition("/")
    if not slash:
        return f"docker.io/library/{name}"
    return name if first == "localhost" or "." in first or ":" in first else f"docker.io/{name}"


class Images:
    """`load` imports an archive into the cluster. `directory` records what was imported."""

    def __init__(self, directory: Path, load: Callable[[Path], object]) -> None:
        self._directory, self._load = directory, load
        directory.mkdir(parents=True, exist_ok=True)

    def ensure(self, name: str) -> str:
        """Imports one of STOCK_IMAGES."""
        if name in (PAUSE_IMAGE, SHELL_IMAGE):
            return self.from_files(name, {}, shell=True, command=["/bin/sleep", "inf"])
        module, program = _PROGRAM_IMAGES[name]
        binary = programs.cached(module.key, module.install) / "bin" / program
        return self.from_files(
            name,
            {f"/{program}": binary},
            entrypoint=[f"/{program}"],
            env={"PATH": "/usr/local/bin:/usr/bin:/bin:/"},
        )

    def from_venv(
        self,
        name: str,
        venv: Path,
        *,
        entrypoint: Sequence[str] = (),
        files: Mapping[str, Path] | None = None,
        env: Mapping[str, str] | None = None,
        user: str = "",
        workdir: str = "",
        shell: bool = True,
    ) -> str:
        """An image with `venv` at /opt/venv and first on PATH, its interpreter, and `files`."""
        paths = {
            "PATH": f"{layers.VENV}/bin:/usr/local/bin:/usr/bin:/bin",
            "LD_LIBRARY_PATH": layers.LIBRARIES,
        }
        return self.from_files(
            name,
            files or {},
            base=layers.python(venv.absolute()),
            entrypoint=entrypoint,
            env={**paths, **(env or {})},
            user=user,
            workdir=workdir,
            shell=shell,
        )

    def from_files(
        self,
        name: str,
        files: Mapping[str, Path],
        *,
        base: Sequence[Path] = (),
        entrypoint: Sequence[str] = (),
        command: Sequence[str] = (),
        env: Mapping[str, str] | None = None,
        user: str = "",
        workdir: str = "",
        shell: bool = False,
    ) -> str:
        """`files` maps paths in the image to files or trees of the host. `shell` adds busybox."""
        variables = {"PATH": "/usr/local/bin:/usr/bin:/bin", **(env or {})}
        settings = {
            "Env": [f"{key}={value}" for key, value in variables.items()],
            "Entrypoint": list(entrypoint),
            "Cmd": list(command),
            "User": user,
            "WorkingDir": workdir,
        }
        with tempfile.TemporaryDirectory(dir=self._directory) as scratch:
            stack = [*([layers.shell()] if shell else []), *base]
            if files:
                stack.append(layers.of_files(Path(scratch), files))
            contents = json.dumps([settings, [layer.name for layer in stack]])
            record = self._directory / qualified(name).replace("/", "+")
            if not record.exists() or record.read_text() != contents:
                archive = Path(scratch, "image.tar")
                _write_archive(archive, qualified(name), settings, stack)
                self._load(archive)
                record.write_text(contents)
        return name


def _write_archive(path: Path, name: str, settings: Json, stack: Sequence[Path]) -> None:
    with tarfile.open(path, "w") as archive:
        layout = layers.Layer(archive)

        def blob(media_type: str, document: Json) -> Json:
            content = json.dumps(document).encode()
            digest = hashlib.sha256(content).hexdigest()
            layout.file(f"/blobs/sha256/{digest}", content)
            return {"mediaType": f"{_MEDIA}.{media_type}", "size": len(content), "digest": f"sha256:{digest}"}

        described = [
            {
                "mediaType": f"{_MEDIA}.layer.v1.tar",
                "size": layer.stat().st_size,
                "digest": f"sha256:{layer.stem}",
            }
            for layer in stack
        ]
        for layer in stack:
            archive.add(layer, f"blobs/sha256/{layer.stem}")
        config = {
            "architecture": {"x86_64": "amd64", "aarch64": "arm64"}[platform.machine()],
            "os": "linux",
            "config": settings,
            "rootfs": {"type": "layers", "diff_ids": [layer["digest"] for layer in described]},
        }
        manifest = {"schemaVersion": 2, "config": blob("config.v1+json", config), "layers": described}
        entry = blob("manifest.v1+json", manifest) | {"annotations": {"io.containerd.image.name": name}}
        layout.file("/oci-layout", b'{"imageLayoutVersion": "1.0.0"}')
        layout.file("/index.json", json.dumps({"schemaVersion": 2, "manifests": [entry]}).encode())
