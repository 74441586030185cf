"""The usage count that all workers share for a bucket with a hard quota, and the rules for changing it.

The bucket never holds more than `used` plus the shares. A worker enlarges its share before it lets a write
through, and later moves what it wrote to `used`. Only a listing lowers `used`, so no race between deletes
can free the same space twice.

A store may leave an unfinished upload out of its list. So the tally names each one before its first part is
let through, and a listing asks the store about every upload that is named.
"""

from collections.abc import Container, Iterable
from typing import NamedTuple
from urllib.parse import quote, unquote

from msgspec import Struct, field, json
from msgspec.structs import replace

SPARE_DIVISOR = 16
"""A busy worker reserves this fraction of the free space in advance, so most writes need no API call."""
MAX_UPLOADS_BYTES = 200 * 1024
"""The room for `Tally.uploads`. The annotations of a Lease may take 256 KiB."""


def upload_name(key: str, upload_id: str) -> str:
    return f"{quote(upload_id, safe='')}/{key}"


def key_and_id(name: str) -> tuple[str, str]:
    upload_id, _, key = name.partition("/")
    return key, unquote(upload_id)


class Part(NamedTuple):
    upload: str
    """From `upload_name`."""
    encrypted_bytes: int = 0
    """Its size if it has the client's encryption key, without which a store may refuse to list it."""


class Share(Struct, frozen=True):
    """The space that one worker has reserved."""

    size: int
    timeout: float
    """If the share does not change for this many seconds, its worker counts as dead."""
    revision: int
    """That of the tally in which the worker last wrote it."""
    recall: int
    """The last recall that the worker has answered."""


class Listing(NamedTuple):
    found: int
    uid: str
    written: int
    """With `uid`, from the tally as it was before the listing began."""


class Request(NamedTuple):
    size: int
    replaces: int = 0
    """What the write frees once it is done."""


class Tally(Struct, frozen=True):
    uid: str = ""
    """Of its Lease. A copy that was restored from a backup has another, and is out of date."""
    revision: int = 0
    used: int | None = None
    """None until a listing has succeeded."""
    written: int = 0
    """All that was ever added to `used`. It tells what a listing may have missed."""
    recall: int = 0
    """Each new value asks every worker to give back what it does not need."""
    shares: dict[str, Share] = field(default_factory=dict)
    uploads: dict[str, int] = field(default_factory=dict)
    """Each unfinished upload, and the sum of its parts' `encrypted_bytes`."""

    @property
    def reserved(self) -> int:
        return sum(share.size for share in self.shares.values())

    @property
    def unanswered(self) -> int:
        """The space of the workers that have yet to answer the last recall."""
        return sum(share.size for share in self.shares.values() if share.recall < self.recall)

    def free(self, limit: int) -> int | None:
        """Negative past the limit. None while the bucket's size is unknown."""
        return None if self.used is None else limit - self.used - self.reserved

    def same_counts(self, other: "Tally") -> bool:
        """Compares everything but the revisions."""
        return self._counts() == other._counts()

    def _counts(self) -> object:
        shares = {name: (share.size, share.recall) for name, share in self.shares.items()}
        return self.used, self.written, self.recall, shares, self.uploads

    def settled(self, worker: str, written: int) -> "Tally":
        """Removes the worker's share, and adds what it has written to `used`."""
        return replace(
            self,
            used=None if self.used is None else self.used + written,
            written=self.written + written,
            shares={name: share for name, share in self.shares.items() if name != worker},
        )

    def without_dead(self, worker: str) -> "Tally":
        """Counts a dead worker's whole share as written. The next listing corrects that."""
        return self.settled(worker, self.shares[worker].size)

    def with_share(self, worker: str, size: int, timeout: float) -> "Tally":
        share = Share(size, timeout, self.revision, self.recall)
        return replace(self, shares=self.shares | {worker: share}) if size else self

    def with_part(self, part: Part) -> "Tally | None":
        """None if there is no room for another upload."""
        uploads = self.uploads | {part.upload: self.uploads.get(part.upload, 0) + part.encrypted_bytes}
        if part.upload not in self.uploads and len(json.encode(uploads)) > MAX_UPLOADS_BYTES:
            return None
        return replace(self, uploads=uploads)

    def without_uploads(self, ended: Container[str]) -> "Tally":
        return replace(self, uploads={name: size for name, size in self.uploads.items() if name not in ended})

    def listed(self, listing: Listing) -> "Tally":
        if listing.uid != self.uid:
            return self
        at_most = listing.found + self.written - listing.written
        if self.used is None:
            return replace(self, used=at_most)
        # `at_most` counts twice what was written during the listing and also seen by it. So a listing
        # raises the figure only by what no share explains: writes that went around the proxy.
        return replace(self, used=max(min(self.used, at_most), listing.found - self.reserved))


def allocate(free: int | None, requests: Iterable[Request]) -> tuple[list[bool], int]:
    """Returns which requests fit, in their order, and how much the worker may reserve beyond them."""
    decisions = []
    for size, replaces in requests:
        decisions.append(free is not None and size - replaces <= free)
        if free is not None and decisions[-1]:
            free -= size
    return decisions, max(free or 0, 0) // SPARE_DIVISOR
