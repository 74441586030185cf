"""The folders of golden files, and the code that each stands for."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import yaml

from sutler import catalog


@dataclass(frozen=True)
class Service:
    name: str
    groups: tuple[str, ...]
    """As `--controllers` has them."""
    packages: tuple[str, ...]

    @property
    def folder(self):
        return Path(__file__).parent / self.name

    @property
    def controllers(self):
        return catalog.select(",".join(self.groups))

    @cached_property
    def steps(self):
        """What the user applies, a file at a time."""
        return [load(path) for path in sorted(self.folder.glob("step-*.yaml"))]

    @property
    def releases(self):
        """What each released version left in the API server after those steps."""
        return {path.stem: load(path) for path in sorted(self.folder.glob("released/*.yaml"))}

    @property
    def may_change(self):
        """Patterns for the stored values that an upgrade is meant to replace."""
        path = self.folder / "may-change.yaml"
        return load(path)[0] if path.exists() else []


def load(path):
    return list(yaml.load_all(path.read_text(), yaml.CSafeLoader))


def _nats(*parts):
    return tuple(f"sutler.nats.{part}" for part in parts)


SERVICES = {
    service.name: service
    for service in (
        Service("nats-auth", ("nats-auth",), _nats("auth", "grants")),
        Service("nats-cluster", ("nats-cluster",), _nats("cluster")),
        Service(
            "nats-jetstream",
            ("nats-connection", "nats-jetstream", "nats-placement"),
            _nats("connection", "jetstream", "placement"),
        ),
        Service("s3", ("s3",), ("sutler.s3",)),
        Service("qdrant", ("qdrant",), ("sutler.qdrant",)),
        Service("barbican", ("barbican",), ("sutler.barbican",)),
        Service("shared", ("workloads",), ("sutler.credentials", "sutler.runtime", "sutler.kube")),
    )
}
