"""The rules for exports and imports.

A server refuses a JWT that breaks some of them, and silently ignores an import that breaks the others.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

from sutler.nats.protocol import subjects
from sutler.nats.protocol.claims import Account, Export, Import

_REFERENCE = re.compile(r"\$[+-]?[0-9]+")
_MAPPING_FUNCTION = re.compile(r"\{\{.*\}\}")


class InvalidWiring(ValueError):
    pass


def check_exports(exports: Sequence[Export]) -> None:
    for export in exports:
        try:
            subjects.check(export.subject)
        except subjects.InvalidSubject as error:
            raise InvalidWiring(f"export {export.name}: {error}") from error
    _check_once([export.name for export in exports], "export name")
    for flow in ("stream", "service"):
        exported = [export.subject for export in exports if export.type == flow]
        _check_once(exported, f"{flow} subject")
        patterns = subjects.Patterns(exported)
        for subject in exported:
            for outer in patterns.containing(_as_servers_compare(subject)):
                if outer != subject:
                    raise InvalidWiring(f"the exported {flow} subject {subject} lies inside {outer}")


def _check_once(values: list[str], what: str) -> None:
    for value, count in Counter(values).items():
        if count > 1:
            raise InvalidWiring(f"the {what} {value} is used by {count} exports")


class ImportSet:
    """Imports that a server accepts together."""

    def __init__(self) -> None:
        self.accepted: list[Import] = []
        self._by_exporter: dict[tuple[str, str], list[Import]] = defaultdict(list)

    def add(self, taken: Import) -> None:
        _check_local_subject(taken)
        siblings = self._by_exporter[taken.account, taken.type]
        for other in siblings:
            if taken.type == "stream" and taken.subject == other.subject:
                raise InvalidWiring("it is imported twice")
            if taken.type == "service" and _nested(local_pattern(taken), local_pattern(other)):
                raise InvalidWiring(
                    f"its local subject {local_pattern(taken)} overlaps {local_pattern(other)} of the import "
                    f"{other.name} from the same account"
                )
        siblings.append(taken)
        self.accepted.append(taken)


def local_pattern(taken: Import) -> str:
    """Where the import appears, with references such as $1 written as wildcards."""
    if not taken.local_subject:
        return taken.subject
    return ".".join("*" if _REFERENCE.fullmatch(token) else token for token in taken.local_subject.split("."))


def find_cycle(importer: str, taken: Import, accounts: Mapping[str, Account]) -> list[str]:
    """The other accounts on the loop that servers would see in this import. Empty if there is none."""
    starts = [local_pattern(taken)] + ([taken.subject] if taken.type == "stream" else [])
    for subject in starts:
        if path := _follow(taken, subject, {importer}, accounts):
            return path
    return []


def _follow(taken: Import, subject: str, visited: set[str], accounts: Mapping[str, Account]) -> list[str]:
    # Like servers, this never takes an account off `visited`, and so also refuses some diamonds.
    account = accounts.get(taken.account)
    if account is None:
        return []
    streams = taken.type == "stream"
    if streams and not any(
        e.type == "stream" and subjects.contains(e.subject, subject) for e in account.exports
    ):
        return []
    for onward in account.imports:
        local = local_pattern(onward)
        if onward.type != taken.type or not subjects.overlap(subject, local if streams else onward.subject):
            continue
        if onward.account in visited:
            return [account.public_key]
        visited.add(account.public_key)
        if path := _follow(
            onward, local if subjects.contains(subject, local) else subject, visited, accounts
        ):
            return [account.public_key, *path]
    return []


def _check_local_subject(taken: Import) -> None:
    local = taken.local_subject
    if not local:
        return
    try:
        subjects.check(local)
    except subjects.InvalidSubject as error:
        raise InvalidWiring(f"localSubject: {error}") from error
    tokens, exported = local.split("."), taken.subject.split(".")
    if (tokens[-1] == ">") != (exported[-1] == ">"):
        raise InvalidWiring(
            f"localSubject {local} and the exported {taken.subject} must both end in '>', or neither"
        )
    if any(_MAPPING_FUNCTION.fullmatch(token) for token in tokens):
        raise InvalidWiring(f"localSubject {local} has a mapping function; use * or $1, $2, ...")
    # Servers number each * of the local subject from the left, whatever references stand beside it.
    used = [int(token[1:]) for token in tokens if _REFERENCE.fullmatch(token)]
    used += range(1, tokens.count("*") + 1)
    if sorted(used) != list(range(1, exported.count("*") + 1)):
        raise InvalidWiring(
            f"localSubject {local} must use each * of the exported {taken.subject} once, as * or as $n"
        )


def _as_servers_compare(subject: str) -> str:
    """When servers validate a JWT, they take a final > to fit inside a *."""
    return subject[:-1] + "*" if subject.split(".")[-1] == ">" else subject


def _nested(first: str, second: str) -> bool:
    return subjects.contains(first, _as_servers_compare(second)) or subjects.contains(
        second, _as_servers_compare(first)
    )
