"""`./dev generate`"""

from collections.abc import Iterator
from pathlib import Path

from tools import ROOT, argocd, chart, reference

WHOLLY_GENERATED = ("charts/sutler/files/crds", "docs/reference")


def files() -> Iterator[tuple[Path, str]]:
    """Lazy, since the install for `sutler manifests` is rendered from the chart's files on disk."""
    for name, text in (chart.files() | argocd.files() | reference.files()).items():
        yield ROOT / name, text
    yield ROOT / "src/sutler/install.yaml", chart.rendered()


def update(write: bool) -> list[str]:
    """The files that were out of date."""
    left_over = {path for folder in WHOLLY_GENERATED for path in (ROOT / folder).glob("*")}
    stale = []
    for path, text in files():
        left_over.discard(path)
        if not path.exists() or path.read_text() != text:
            stale.append(path)
            if write:
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_text(text)
    for path in left_over if write else ():
        path.unlink()
    return [str(path.relative_to(ROOT)) for path in [*stale, *sorted(left_over)]]


if __name__ == "__main__":
    print("\n".join(update(write=True)) or "Everything is up to date.")
