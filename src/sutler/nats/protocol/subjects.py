"""NATS subjects: which are valid, and how patterns relate."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field


class InvalidSubject(ValueError):
    pass


def check(subject: str) -> None:
    """Raise InvalidSubject unless this is a subject, with or without wildcards."""
    tokens = subject.split(".")
    if any(character.isspace() or not character.isprintable() for character in subject):
        raise InvalidSubject(f"subject {subject!r} contains a space or a control character")
    if "" in tokens:
        raise InvalidSubject(f"subject {subject!r} has an empty token")
    if ">" in tokens[:-1]:
        raise InvalidSubject(f"subject {subject!r} has tokens after '>'")


def contains(outer: str, inner: str) -> bool:
    """Whether `outer` matches every subject that `inner` matches."""
    outer_tokens, inner_tokens = outer.split("."), inner.split(".")
    for wide, narrow in zip(outer_tokens, inner_tokens, strict=False):
        if wide == ">":
            return True
        if narrow == ">" or wide not in ("*", narrow):
            return False
    return len(outer_tokens) == len(inner_tokens)


def intersection(first: str, second: str) -> str | None:
    """The pattern that matches just what both match, or None if no subject matches both."""
    first_tokens, second_tokens = first.split("."), second.split(".")
    shared: list[str] = []
    for position, (a, b) in enumerate(zip(first_tokens, second_tokens, strict=False)):
        if ">" in (a, b):
            return ".".join(shared + (second_tokens if a == ">" else first_tokens)[position:])
        if a != b and "*" not in (a, b):
            return None
        shared.append(b if a == "*" else a)
    return ".".join(shared) if len(first_tokens) == len(second_tokens) else None


def overlap(first: str, second: str) -> bool:
    return intersection(first, second) is not None


@dataclass
class _Node:
    children: dict[str, "_Node"] = field(default_factory=dict)
    pattern: str | None = None


class Patterns:
    """A set of patterns, searched without trying each one."""

    def __init__(self, patterns: Iterable[str] = ()) -> None:
        self._root = _Node()
        self._depth = 0
        for pattern in patterns:
            self.add(pattern)

    def add(self, pattern: str) -> None:
        node = self._root
        for token in pattern.split("."):
            node = node.children.setdefault(token, _Node())
        node.pattern = pattern
        self._depth = max(self._depth, pattern.count(".") + 1)

    def containing(self, subject: str) -> Iterator[str]:
        nodes = [self._root]
        for token in subject.split("."):
            yield from (rest.pattern for node in nodes if (rest := node.children.get(">")) and rest.pattern)
            steps = () if token == ">" else dict.fromkeys((token, "*"))
            nodes = [node.children[step] for node in nodes for step in steps if step in node.children]
        yield from (node.pattern for node in nodes if node.pattern)

    def cover(self, subject: str) -> bool:
        """Whether the patterns between them match every subject that this one matches."""
        while not any(self.containing(subject)):
            if subject.split(".")[-1] != ">" or subject.count(".") >= self._depth:
                return False
            if not any(self.containing(subject[:-1] + "*")):
                return False
            subject = subject[:-1] + "*.>"
        return True
