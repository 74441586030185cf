"""Image layers, as uncompressed tar files made from the host's files."""

import hashlib
import io
import json
import os
import re
import shutil
import subprocess
import tarfile
from collections.abc import Callable, Iterable, Iterator, Mapping
from pathlib import Path, PurePosixPath

from sutler.sandbox import programs

VENV = "/opt/venv"
LIBRARIES = "/opt/lib"

_LAYOUT = (
    "import json, os, sys, sysconfig;"
    "print(json.dumps([os.path.realpath(sys.executable), sysconfig.get_path('stdlib'), sys.version]))"
)
_UNUSED = {"site-packages", "test", "idlelib", "tkinter", "ensurepip", "lib2to3", "turtledemo"}


class Layer:
    """Everything in it belongs to root and is readable by all, whatever the host's umask."""

    def __init__(self, archive: tarfile.TarFile) -> None:
        self._archive = archive
        self._folders: set[str] = set()

    def folder(self, target: str, mode: int = 0o755) -> None:
        if target not in self._folders and target != "/":
            self._folders.add(target)
            self._archive.addfile(self._entry(target, tarfile.DIRTYPE, mode))

    def link(self, target: str, destination: str) -> None:
        entry = self._entry(target, tarfile.SYMTYPE, 0o777)
        entry.linkname = destination
        self._archive.addfile(entry)

    def file(self, target: str, content: bytes, mode: int = 0o644, modified: int = 0) -> None:
        entry = self._entry(target, tarfile.REGTYPE, mode)
        entry.size, entry.mtime = len(content), modified
        self._archive.addfile(entry, io.BytesIO(content))

    def copy(self, target: str, source: Path, skip: Callable[[Path], bool] = lambda _: False) -> None:
        """Copies a file or a tree. Links beneath `source` stay links."""
        status = source.stat()
        if not source.is_dir():
            mode = 0o755 if status.st_mode & 0o100 else 0o644
            self.file(target, source.read_bytes(), mode, int(status.st_mtime))  # .pyc files check the time
            return
        self.folder(target, status.st_mode & 0o1777 | 0o755)
        for child in sorted(source.iterdir()):
            if skip(child):
                continue
            beneath = str(PurePosixPath(target, child.name))
            if child.is_symlink():
                self.link(beneath, str(child.readlink()))
            else:
                self.copy(beneath, child, skip)

    def _entry(self, target: str, kind: bytes, mode: int) -> tarfile.TarInfo:
        self.folder(str(PurePosixPath("/", target).parent))
        entry = tarfile.TarInfo(target.lstrip("/"))
        entry.type, entry.mode = kind, mode
        return entry


def write(folder: Path, fill: Callable[[Layer], None]) -> Path:
    """Writes one layer into `folder`, named by its digest."""
    draft = folder / "draft"
    with tarfile.open(draft, "w", format=tarfile.GNU_FORMAT) as archive:
        fill(Layer(archive))
    with draft.open("rb") as content:
        return draft.rename(folder / f"{hashlib.file_digest(content, 'sha256').hexdigest()}.tar")


def of_files(folder: Path, files: Mapping[str, Path]) -> Path:
    def fill(layer: Layer) -> None:
        for target, source in files.items():
            layer.copy(target, source)

    return write(folder, fill)


def shell() -> Path:
    """busybox as /bin/sh and the usual tools, with /tmp and the users root and nobody."""
    busybox = Path(shutil.which("busybox") or "busybox")

    def fill(layer: Layer) -> None:
        layer.copy("/bin/busybox", busybox)
        for applet in sorted(set(programs.run(busybox, "--list").split()) - {"busybox"}):
            layer.link(f"/bin/{applet}", "busybox")
        layer.link("/usr/bin/env", "/bin/busybox")
        layer.folder("/tmp", 0o1777)
        layer.file("/etc/passwd", b"root:x:0:0::/root:/bin/sh\nnobody:x:65534:65534::/:/bin/false\n")

    return _cached("shell", [busybox.stat().st_mtime], fill)


def python(venv: Path) -> list[Path]:
    """Two layers: the interpreter that `venv` was made from, and `venv` itself at /opt/venv."""
    executable, library, version = json.loads(programs.run(venv / "bin/python", "-c", _LAYOUT))

    def is_unused(path: Path) -> bool:
        return path.name in _UNUSED or path.suffix == ".a" or ".opt-" in path.name

    def fill_interpreter(layer: Layer) -> None:
        layer.copy(executable, Path(executable))
        layer.copy(library, Path(library), is_unused)
        _add_libraries(layer, [Path(executable), *Path(library).glob("lib-dynload/*.so")], venv)

    def fill_venv(layer: Layer) -> None:
        layer.copy(VENV, venv, lambda path: path in (venv / "bin", venv / "pyvenv.cfg"))
        layer.file(f"{VENV}/pyvenv.cfg", f"home = {Path(executable).parent}\n".encode())
        compiled = []
        for script in sorted((venv / "bin").iterdir()):
            if script.resolve() == Path(executable):
                layer.link(f"{VENV}/bin/{script.name}", executable)
            elif script.is_file() and (text := script.read_bytes()).startswith(b"#!"):
                layer.file(f"{VENV}/bin/{script.name}", text.replace(bytes(venv), VENV.encode()), 0o755)
            elif script.is_file() and text.startswith(b"\x7fELF"):
                layer.copy(f"{VENV}/bin/{script.name}", script)
                compiled.append(script)
        _add_libraries(layer, [*compiled, *venv.rglob("*.so")], venv)

    installed = sorted((str(record), record.stat().st_mtime) for record in venv.glob("lib/*/*/*/RECORD"))
    return [
        _cached("python", [executable, version], fill_interpreter),
        _cached("venv", [str(venv), version, installed], fill_venv),
    ]


def _cached(name: str, inputs: list[object], fill: Callable[[Layer], None]) -> Path:
    def build(folder: Path) -> None:
        write(folder, fill)

    key = hashlib.sha256(json.dumps(inputs).encode()).hexdigest()[:16]
    return next(programs.cached(f"layer-{name}-{key}", build).glob("*.tar"))


def _add_libraries(layer: Layer, binaries: Iterable[Path], venv: Path) -> None:
    for target, source in sorted(set(_linked(binaries))):
        if not source.is_relative_to(venv):
            layer.copy(target, source)


def _linked(binaries: Iterable[Path]) -> Iterator[tuple[str, Path]]:
    """Each shared library that `binaries` need: its place in the image, and on the host."""
    listing = subprocess.run(["ldd", *binaries], capture_output=True, text=True).stdout
    for name, path in re.findall(r"^\t(?:(\S+) => )?(/.+) \(0x", listing, re.MULTILINE):
        yield str(PurePosixPath(LIBRARIES, name or path)), Path(os.path.normpath(path))
