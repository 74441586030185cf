"""`./dev image`: the Dockerfile's locked dependencies, wheel, entry point and user, without Docker."""

import hashlib
import os
import sys
import tempfile
from importlib.metadata import version
from pathlib import Path

from uv import find_uv_bin

from sutler.sandbox import programs
from sutler.sandbox.box import Sandbox
from sutler.sandbox.node.images import Images
from tools import ROOT

LOCK = ROOT / "requirements/operator.txt"


def uv(*arguments: str | Path) -> str:
    with programs.download_contexts[-1]():
        return programs.run(find_uv_bin(), *arguments, env=os.environ | {"UV_PYTHON": sys.executable})


def build_wheel(folder: Path, source: Path = ROOT) -> Path:
    uv("build", "--wheel", "--no-build-isolation", "--out-dir", folder, source)
    return next(folder.glob("*.whl"))


def dependencies() -> Path:
    """A venv with the operator's locked dependencies."""

    def install(folder: Path) -> None:
        uv("venv", folder / "venv")
        uv("pip", "sync", "--python", folder / "venv", "--compile-bytecode", "--require-hashes", LOCK)

    key = hashlib.sha256(LOCK.read_bytes() + sys.version.encode()).hexdigest()[:12]
    return programs.cached(f"sutler-dependencies-{key}", install) / "venv"


def build_image(images: Images, *names: str, source: Path = ROOT) -> None:
    """Another version's `source` also gets today's dependencies."""
    with tempfile.TemporaryDirectory() as scratch:
        app = Path(scratch, "app")
        wheel = build_wheel(Path(scratch), source)
        uv("pip", "install", "--no-deps", "--compile-bytecode", "--target", app, wheel)
        for name in names:
            images.from_venv(
                name,
                dependencies(),
                files={"/app": app},
                env={"PYTHONPATH": "/app"},
                entrypoint=["python", "/app/bin/sutler"],
                user="65532:65532",
            )


if __name__ == "__main__":
    box = Sandbox(Path(sys.argv[1] if sys.argv[1:] else os.environ.get("SUTLER_SANDBOX", ".sandbox")))
    if not box.has_node or not box.node.running:
        sys.exit(f"no node runs in {box.directory}; start one with `sutler sandbox up --node --bare`")
    build_image(box.node.images, charts_default := f"sutler:{version('sutler')}")
    print(f"The node has the image {charts_default}.")
