"""What a user may do, and whether a change takes any of it away."""

from dataclasses import dataclass
from typing import Self

from sutler.nats.protocol import subjects
from sutler.nats.protocol.jwt import Body


@dataclass(frozen=True)
class Access:
    """Subjects, each followed by a space and a queue group if it applies to that group alone."""

    allow: tuple[str, ...] = ()
    """Empty allows everything."""
    deny: tuple[str, ...] = ()

    @classmethod
    def from_wire(cls, body: Body) -> Self:
        return cls(tuple(body.get("allow", ())), tuple(body.get("deny", ())))

    def to_wire(self) -> Body:
        return {name: list(rules) for name, rules in (("allow", self.allow), ("deny", self.deny)) if rules}

    def permits(self, subject: str) -> bool:
        allowed = subjects.Patterns(_for_everyone(self.allow or (">",))).cover(subject)
        return allowed and not any(subjects.overlap(rule, subject) for rule in _for_everyone(self.deny))


@dataclass(frozen=True)
class UserPermissions:
    publish: Access = Access()
    subscribe: Access = Access()
    connection_types: tuple[str, ...] = ()
    """Empty allows every type."""

    @classmethod
    def from_wire(cls, body: Body) -> Self:
        return cls(
            Access.from_wire(body.get("pub", {})),
            Access.from_wire(body.get("sub", {})),
            tuple(body.get("allowed_connection_types", ())),
        )

    def to_wire(self) -> Body:
        types = {"allowed_connection_types": list(self.connection_types)} if self.connection_types else {}
        return {"pub": self.publish.to_wire(), "sub": self.subscribe.to_wire(), **types}

    def check(self) -> None:
        """Raise InvalidSubject for a rule that servers would refuse."""
        for rule in self.publish.allow + self.publish.deny:
            subjects.check(rule)
        for rule in self.subscribe.allow + self.subscribe.deny:
            for part in rule.split(" ", 1):
                subjects.check(part)


def narrows(old: UserPermissions, new: UserPermissions) -> bool:
    """Whether `old` permits anything that `new` does not. Doubt about queue groups counts as yes."""
    loses_a_type = bool(new.connection_types) and not (
        old.connection_types and set(old.connection_types) <= set(new.connection_types)
    )
    return loses_a_type or _narrows(old.publish, new.publish) or _narrows(old.subscribe, new.subscribe)


def _narrows(old: Access, new: Access) -> bool:
    old_allow, new_allow = set(old.allow or (">",)), set(new.allow or (">",))
    kept_or_never_held = subjects.Patterns(_for_everyone((*new_allow, *old.deny)))
    if not all(kept_or_never_held.cover(_subject(rule)) for rule in old_allow - new_allow):
        return True

    # Once a queue group is allowed on a subject, servers refuse all other groups there.
    confined = [rule for rule in new_allow - old_allow if " " in rule]
    denied = subjects.Patterns(_for_everyone(old.deny))
    for rules, against in ((set(new.deny) - set(old.deny), old_allow), (confined, _for_everyone(old_allow))):
        shared = (subjects.intersection(_subject(a), _subject(b)) for a in rules for b in against)
        if any(both and not denied.cover(both) for both in shared):
            return True
    return False


def _subject(rule: str) -> str:
    return rule.partition(" ")[0]


def _for_everyone(rules: tuple[str, ...] | set[str]) -> list[str]:
    return [rule for rule in rules if " " not in rule]
