"""Which release a Barbican's database is at, and whether it may move to the wanted one."""

from dataclasses import dataclass

from sutler.barbican.api.barbican import Barbican, BarbicanSpec
from sutler.barbican.protocol.releases import Release
from sutler.barbican.reasons import BarbicanReason
from sutler.runtime.outcome import Stalled

# On the Barbican, since a restore loses its status; and on the db-sync Job, for what it installs.
INSTALLED_RELEASE = "sutler.dev/installed-release"
INSTALLED_IMAGE = "sutler.dev/installed-image"


@dataclass(frozen=True)
class Installed:
    release: str
    image: str

    @staticmethod
    def from_annotations(annotations: dict[str, str]) -> "Installed | None":
        release = annotations.get(INSTALLED_RELEASE)
        return Installed(release, annotations.get(INSTALLED_IMAGE, "")) if release else None

    @property
    def annotations(self) -> dict[str, str]:
        return {INSTALLED_RELEASE: self.release, INSTALLED_IMAGE: self.image}


def reported(barbican: Barbican) -> Installed | None:
    status = barbican.status
    readable = status.installed_release and Release.parse(status.installed_release)
    return Installed(status.installed_release or "", status.installed_image or "") if readable else None


def installed(barbican: Barbican, *migrated: Installed | None) -> Installed | None:
    """The latest release that a db-sync Job has `migrated` to, or that the annotation claims.

    Status only repeats these, so it counts only without them. Else a mistyped annotation would stick.
    """
    records = filter(None, (*migrated, Installed.from_annotations(barbican.metadata.annotations)))
    # Of equals, `max` takes the first. A record that cannot be read wins, so that it is reported.
    latest = max(
        records, key=lambda record: Release.parse(record.release) or Release(10_000, 1), default=None
    )
    return latest or reported(barbican)


def check_release(spec: BarbicanSpec, current: Installed | None) -> Release | Stalled:
    """Returns the release to migrate to, or why no Job may run."""
    wanted = Release.parse(spec.open_stack_release)
    if wanted is None:
        return Stalled(
            BarbicanReason.VERSION_PARSE_ERROR,
            f"spec.openStackRelease {spec.open_stack_release} is no OpenStack release; use one like 2025.2",
        )
    if current and (refusal := _refuse_path(wanted, spec, current)):
        return refusal
    tagged = Release.parse(spec.image.tag or "")
    if tagged and tagged != wanted:
        return Stalled(
            BarbicanReason.IMAGE_RELEASE_MISMATCH,
            f"spec.image.tag is of release {tagged}, but spec.openStackRelease is {wanted};"
            " change both together",
        )
    return wanted


def _refuse_path(wanted: Release, spec: BarbicanSpec, current: Installed) -> Stalled | None:
    have = Release.parse(current.release)
    if have is None:
        return Stalled(
            BarbicanReason.VERSION_PARSE_ERROR,
            f"the installed release is recorded as {current.release[:40]!r};"
            f" correct the annotation {INSTALLED_RELEASE}",
        )
    if wanted < have:
        return Stalled(
            BarbicanReason.DOWNGRADE_NOT_SUPPORTED,
            f"the database is at {have} and cannot go back to {wanted}; set spec.openStackRelease"
            f" and spec.image back to {have}, or correct the annotation {INSTALLED_RELEASE} if it is wrong",
        )
    if wanted > have.successor:
        return Stalled(
            BarbicanReason.UPGRADE_PATH_INVALID,
            f"{have} cannot be upgraded straight to {wanted}; upgrade to {have.successor} first",
        )
    if wanted > have and str(spec.image) == current.image:
        return Stalled(
            BarbicanReason.IMAGE_RELEASE_MISMATCH,
            f"spec.image is still {current.image}, which holds {have}; set it to an image of {wanted}",
        )
    return None
