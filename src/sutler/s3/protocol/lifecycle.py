"""A bucket's lifecycle rules. Sutler knows its own by their IDs, and keeps all others as they are."""

import hashlib
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Self
from xml.etree.ElementTree import Element

from sutler.s3.protocol.documents import document, elements, serialized

_OUR_ID = re.compile("sutler-[0-9a-f]{16}")


@dataclass(frozen=True)
class Rule:
    prefix: str = ""
    days: int | None = None
    noncurrent_days: int | None = None
    abort_days: int | None = None

    @classmethod
    def read(cls, rule: Element) -> Self:
        def number(path: str) -> int | None:
            text = rule.findtext(path, "")
            return int(text) or None if text.isdecimal() else None

        if rule.findtext("{*}Status") != "Enabled":
            return cls()
        return cls(
            rule.findtext(".//{*}Prefix", ""),
            number("{*}Expiration/{*}Days"),
            number("{*}NoncurrentVersionExpiration/{*}NoncurrentDays"),
            number("{*}AbortIncompleteMultipartUpload/{*}DaysAfterInitiation"),
        )

    @property
    def id(self) -> str:
        """Follows from the content, so a rule that the store has altered can be told from an outdated one."""
        content = f"{self.days}/{self.noncurrent_days}/{self.abort_days}/{self.prefix}"
        return f"sutler-{hashlib.sha256(content.encode()).hexdigest()[:16]}"

    def xml(self) -> str:
        actions = (
            ("Expiration", "Days", self.days),
            ("NoncurrentVersionExpiration", "NoncurrentDays", self.noncurrent_days),
            ("AbortIncompleteMultipartUpload", "DaysAfterInitiation", self.abort_days),
        )
        content = "".join(f"<{tag}>{elements(**{name: str(n)})}</{tag}>" for tag, name, n in actions if n)
        scope = f"<Filter>{elements(Prefix=self.prefix)}</Filter>"
        return f"<Rule>{elements(ID=self.id)}{scope}{elements(Status='Enabled')}{content}</Rule>"


@dataclass(frozen=True)
class Lifecycle:
    ours: dict[str, Rule]
    """By ID."""
    others: tuple[str, ...] = ()
    """As XML."""

    @classmethod
    def read(cls, rules: Iterable[Element]) -> Self:
        ours, others = {}, []
        for rule in rules:
            if _OUR_ID.fullmatch(id_ := rule.findtext("{*}ID", "")):
                ours[id_] = Rule.read(rule)
            else:
                others.append(serialized(rule))
        return cls(ours, tuple(others))

    @property
    def others_abort(self) -> bool:
        """Whether someone else has decided when unfinished uploads end."""
        return any("<AbortIncompleteMultipartUpload>" in rule for rule in self.others)

    def has_exactly(self, rules: Sequence[Rule]) -> bool:
        return self.ours == {rule.id: rule for rule in rules}

    def replaced(self, rules: Sequence[Rule]) -> bytes | None:
        """The document with `rules` in place of Sutler's. None if it would be empty, which stores refuse."""
        content = "".join([*self.others, *(rule.xml() for rule in rules)])
        return document("LifecycleConfiguration", content) if content else None
