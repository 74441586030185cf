"""Keeps track of the tokens that have no point, until they expire or their API key is dropped. Pure."""

from collections.abc import Collection, Iterable
from datetime import UTC, datetime
from typing import Self

from pydantic import ValidationError

from sutler.kube.model import Model, Time, format_time


class Token(Model):
    """Stands for all tokens of one access key that have the same API key and spec."""

    signed_by: str
    """The API key's fingerprint."""
    expires_at: Time | None = None
    issued_for: str | None = None
    """The spec's digest. None once the access key is gone, or has moved on to another spec or to a point."""


class Irrevocable(Model):
    tokens: tuple[Token, ...] = ()
    renewable_for: str | None = None
    """The digest of a spec whose token predates sutler.dev/allow-irrevocable, and is renewed without it."""

    @classmethod
    def parse(cls, text: str | None) -> Self:
        try:
            return cls.model_validate_json(text) if text else cls()
        except ValidationError:
            return cls()

    def text(self) -> str | None:
        return self.model_dump_json(exclude_defaults=True) if self.tokens else None

    @property
    def replaced(self) -> list[Token]:
        """Those that no access key shows any more."""
        return [each for each in self.tokens if each.issued_for is None]

    def adding(self, token: Token) -> Self:
        return self._with([*self.tokens, token])

    def replacing(self, current: str | None = None) -> Self:
        """Marks all as replaced, except those for the digest `current`."""
        return self._with(
            each if each.issued_for == current else each.model_copy(update={"issued_for": None})
            for each in self.tokens
        )

    def working(self, now: datetime, api_keys: Collection[str] | None) -> Self:
        """Drops those that have ended. `api_keys` are the fingerprints that Qdrant accepts, if known."""
        return self._with(
            each
            for each in self.tokens
            if (api_keys is None or each.signed_by in api_keys) and (each.expires_at or _NEVER) > now
        )

    def _with(self, tokens: Iterable[Token]) -> Self:
        """Keeps the last to expire for each API key and spec, so that the list stays short."""
        by_expiry = sorted(tokens, key=lambda each: each.expires_at or _NEVER)
        latest = {(each.signed_by, each.issued_for or ""): each for each in by_expiry}
        return self.model_copy(update={"tokens": tuple(latest[key] for key in sorted(latest))})


_NEVER = datetime.max.replace(tzinfo=UTC)


def last_expiry(tokens: Iterable[Token]) -> datetime | None:
    """None if one of them never expires."""
    last = max(each.expires_at or _NEVER for each in tokens)
    return None if last == _NEVER else last


def describe_end(tokens: Iterable[Token]) -> str:
    last = last_expiry(tokens)
    end = f"until {format_time(last)}" if last else "for ever"
    return f"{end}; to end that sooner, change the cluster's API key"
