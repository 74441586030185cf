"""The real programs that the sandbox runs, fetched into the user's cache folder on first use."""

import asyncio
import fcntl
import os
import re
import shlex
import shutil
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, contextmanager, nullcontext
from dataclasses import dataclass
from importlib import metadata, util
from pathlib import Path
from typing import IO

from sutler.sandbox.errors import SandboxError

NATS_VERSIONS = ("2.14.10", "2.15.0", "2.15.3")
NATS_VERSION = NATS_VERSIONS[-1]
OLDEST_GO = (1, 26)

# Downloads run in the last of these. A node is offline, so entering it adds a switch to the host's network.
download_contexts: list[Callable[[], AbstractContextManager[None]]] = [nullcontext]


@dataclass(frozen=True)
class Conda:
    """A package of conda-forge."""

    package: str
    version: str

    @property
    def key(self) -> str:
        return f"{self.package}-{self.version}"

    def install(self, prefix: Path) -> None:
        # In a thread of its own, since the caller may be inside an event loop.
        with _locked("conda"), ThreadPoolExecutor(1) as pool:
            pool.submit(asyncio.run, self._install(prefix)).result()

    async def _install(self, prefix: Path) -> None:
        try:
            import rattler
        except ImportError:
            raise SandboxError(f"the sandbox needs its extra; run: {_command_for_extra()}") from None
        store = cache_directory() / "conda"
        try:
            records = await rattler.solve(
                ["conda-forge"],
                [f"{self.package}=={self.version}"],
                gateway=rattler.Gateway(cache_dir=store / "repodata"),
                virtual_packages=rattler.VirtualPackage.detect(),
            )
            await rattler.install(
                records, prefix, cache_dir=store / "packages", show_progress=sys.stderr.isatty()
            )
        except Exception as error:  # rattler's exceptions share no narrower base
            raise SandboxError(f"cannot fetch {self.key} from conda-forge: {error}") from error


@dataclass(frozen=True)
class GoModule:
    """A command built, statically linked, from its makers' Go module."""

    package: str
    version: str

    @property
    def key(self) -> str:
        return f"{re.sub(r'/v[0-9]+$', '', self.package).rpartition('/')[2]}-{self.version}"

    def install(self, prefix: Path) -> None:
        environment = os.environ | {"CGO_ENABLED": "0", "GOBIN": str(prefix / "bin")}
        run(go(), "install", f"{self.package}@v{self.version}", env=environment, cwd=prefix)


_KUBERNETES = Conda("kubernetes-server", "1.34.3")

PROGRAMS: dict[str, Conda | GoModule] = {
    "etcd": Conda("etcd", "3.4.16"),
    "kube-apiserver": _KUBERNETES,
    "kube-controller-manager": _KUBERNETES,
    "kube-scheduler": _KUBERNETES,
    "kube-proxy": _KUBERNETES,
    "kubelet": _KUBERNETES,
    "kubectl": Conda("kubernetes-client", "1.34.3"),
    "coredns": Conda("coredns", "1.8.4"),
    "helm": Conda("kubernetes-helm", "4.2.0"),
    "actionlint": Conda("actionlint", "1.7.12"),
    "prometheus": Conda("prometheus", "2.34.0"),
    "go": Conda("go-nocgo", "1.26.3"),
    "minio": Conda("minio-server", "2025.01.20.14.49.07"),
    "weed": Conda("seaweedfs", "4.18"),
    "aws": Conda("awscli", "2.36.47"),
    "rclone": Conda("rclone", "1.73.3"),
    "vault": Conda("vault", "2.0.1"),
    "nats": GoModule("github.com/nats-io/natscli/nats", "0.5.0"),
    "nsc": GoModule("github.com/nats-io/nsc/v2", "2.15.0"),
}

# What `sandbox up` needs, beside nats-server. The rest is fetched when something asks for it.
ESSENTIAL = ("etcd", "kube-apiserver", "kubectl", "helm", "minio", "nats")


def cache_directory() -> Path:
    if chosen := os.environ.get("SUTLER_CACHE"):
        return Path(chosen).absolute()
    return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "sutler"


def path(name: str) -> Path:
    """The program `name`, fetched if need be."""
    source = PROGRAMS[name]
    return cached(source.key, source.install) / "bin" / name


def nats_server_module(version: str) -> GoModule:
    return GoModule("github.com/nats-io/nats-server/v2", version)


def nats_server(version: str = NATS_VERSION) -> Path:
    source = nats_server_module(version)
    return cached(source.key, source.install) / "bin" / "nats-server"


def go() -> Path:
    """The user's Go if it is new enough, since its build cache may be warm."""
    if installed := shutil.which("go"):
        found = re.search(r"go(\d+)\.(\d+)", run(installed, "version"))
        if found and (int(found[1]), int(found[2])) >= OLDEST_GO:
            return Path(installed)
    return path("go")


def fetch_essential() -> None:
    for name in ESSENTIAL:
        path(name)
    nats_server()


def cached(key: str, build: Callable[[Path], None]) -> Path:
    """The folder `key` of the cache, which `build` fills once, however many processes ask at a time.

    It is built in place, because venvs and conda prefixes cannot be moved.
    """
    folder = cache_directory() / "programs" / key
    complete = folder / ".complete"
    if complete.exists():
        return folder
    with _locked(key):
        if not complete.exists():
            progress(f"Preparing {key} (first use only)")
            started = time.monotonic()
            shutil.rmtree(folder, ignore_errors=True)
            folder.mkdir(parents=True)
            with download_contexts[-1]():
                build(folder)
            complete.touch()
            progress(f"Prepared {key} in {time.monotonic() - started:.0f} s")
    return folder


def debian(*packages: str) -> None:
    """Installs those of the Debian `packages` that are missing. Installing needs root."""
    if not shutil.which("apt-get"):
        raise SandboxError(f"install {', '.join(packages)} with this system's package manager")
    with _locked("apt"), download_contexts[-1]():
        missing = [package for package in packages if not _is_installed(package)]
        if not missing:
            return
        if os.geteuid() != 0:
            raise SandboxError(f"packages are missing: sudo apt-get install {' '.join(missing)}")
        progress(f"Installing the Debian packages {', '.join(missing)}")
        environment = os.environ | {"DEBIAN_FRONTEND": "noninteractive"}
        apt = ("apt-get", "--quiet", "--yes", "--option", "DPkg::Lock::Timeout=300")
        run(*apt, "update", env=environment)
        run(*apt, "install", "--no-install-recommends", "--no-remove", *missing, env=environment)


def run(
    *argv: str | Path, env: dict[str, str] | None = None, cwd: Path | None = None, stdin: str | None = None
) -> str:
    """Runs a command to its end and returns what it printed."""
    result = subprocess.run(argv, env=env, cwd=cwd, input=stdin or "", capture_output=True, text=True)
    if result.returncode:
        command = " ".join([Path(argv[0]).name, *map(str, argv[1:])])
        raise SandboxError(f"`{command}` failed: {(result.stderr or result.stdout).strip()[-3000:]}")
    return result.stdout


def progress(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def lock_file(name: str) -> IO[str]:
    """Opens a file in the cache folder, which all of this user's sandboxes share."""
    path = cache_directory() / "locks" / name
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        return path.open("w")
    except OSError as error:
        raise SandboxError(
            f"cannot write {path}: {error.strerror}; change its owner, or set SUTLER_CACHE to another folder"
        ) from None


def _command_for_extra() -> str:
    """Returns the pip command for the `sandbox` extra, by package, since Sutler may not be from an index."""
    package = metadata.distribution("sutler")
    requirements = (each.partition(";") for each in package.requires or ())
    wanted = [name.strip() for name, _, marker in requirements if "sandbox" in marker]
    if util.find_spec("pip"):
        installer = [sys.executable, "-m", "pip", "install"]
    elif (package.read_text("INSTALLER") or "").strip() == "uv":
        installer = ["uv", "pip", "install", "--python", sys.executable]
    else:
        installer = ["pip", "--python", sys.executable, "install"]
    return shlex.join([*installer, *wanted])


def _is_installed(package: str) -> bool:
    query = ["dpkg-query", "--show", "--showformat", "${db:Status-Status}", package]
    return subprocess.run(query, capture_output=True, text=True).stdout == "installed"


@contextmanager
def _locked(key: str) -> Iterator[None]:
    with lock_file(key) as lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            progress(f"Waiting for another process that is preparing {key}")
            fcntl.flock(lock, fcntl.LOCK_EX)
        yield
