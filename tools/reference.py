"""docs/reference.md and docs/reference/: every field, admission rule, condition and reason."""

import json
from collections.abc import Iterable, Iterator, Sequence
from functools import cache

from sutler import catalog
from sutler.kube import crd
from sutler.kube.model import Kind, Status
from sutler.kube.resource import Json
from sutler.runtime.reasons import COMMON
from tools.reported import Reported, declared

NOTE = "<!-- Written by `./dev generate`. -->"

_COMMON_STATUS = {f"status.{field.alias}" for field in Status.model_fields.values()}
_FIELDS = ("Field", "Type", "Description")
_LIMITS = {
    "default": "default",
    "minimum": "min",
    "maximum": "max",
    "maxItems": "max items",
    "maxProperties": "max entries",
    "maxLength": "max length",
}
_NAME_LENGTH = 253
_USUAL_LIMITS = (("minimum", -(2**31)), ("maximum", 2**31 - 1), ("maxLength", _NAME_LENGTH))

_schema_of = cache(crd.schema_of)


def files() -> dict[str, str]:
    pages = _kinds_by_group()
    texts = {f"docs/reference/{group}.md": _page(group, kinds) for group, kinds in pages.items()}
    texts["docs/reference.md"] = _index(pages)
    return {name: "\n".join(lines).rstrip() + "\n" for name, lines in texts.items()}


def _kinds_by_group() -> dict[str, list[type[Kind]]]:
    """A kind without a controller goes with the first group that reads it."""
    pages: dict[str, list[type[Kind]]] = {}
    for kind in catalog.kinds():
        groups = [group for group, members in catalog.GROUPS.items() if kind in catalog.kinds(members)]
        own = [group for group in groups if any(each.kind is kind for each in catalog.GROUPS[group])]
        pages.setdefault((own or groups)[0], []).append(kind)
    return {group: pages[group] for group in catalog.GROUPS if group in pages}


def _index(pages: dict[str, list[type[Kind]]]) -> Iterator[str]:
    yield from ("# Reference", "", NOTE, "", "`kubectl explain KIND.spec` shows the same descriptions.", "")
    yield from (f"A name may have {_NAME_LENGTH} characters, unless its row gives another length.", "")
    yield from _table(
        ("Kind", "API version", "Purpose"),
        (
            (
                f"[{kind.resource.kind}](reference/{group}.md#{kind.resource.kind.lower()})",
                f"`{kind.resource.api_version}`",
                _schema_of(kind)["description"].partition(". ")[0].rstrip("."),
            )
            for group, kinds in pages.items()
            for kind in kinds
        ),
    )
    yield from ("## What every status has", "")
    status = _schema_of(next(kind for kind in catalog.kinds() if kind.has_status()))["properties"]["status"]
    particular = {f"status.{name}" for name in status["properties"]} - _COMMON_STATUS
    yield from _table(_FIELDS, _rows(status, "status.", {}, particular))
    yield "Ready is always present. While it is False, either Reconciling (Sutler waits or retries) or"
    yield "Stalled (someone must edit something) is True, with the same reason. Any kind may report these:"
    yield ""
    yield from _meanings([declared(COMMON)])


def _page(group: str, kinds: Sequence[type[Kind]]) -> Iterator[str]:
    yield from (f"# Reference: {group}", "", NOTE, "")
    yield from ("[The index](../reference.md) has the status fields and reasons that all kinds share.", "")
    found = {each.kind: declared(each.reports) for each in catalog.GROUPS[group]}
    described: dict[str, str] = {}
    for kind in kinds:
        schema, resource = _schema_of(kind), kind.resource
        scope = "namespaced" if resource.namespaced else "cluster-scoped"
        short = "".join(f", short name `{name}`" for name in kind.short_names)
        yield from (f"## {resource.kind}", "", f"`{resource.api_version}`, {scope}{short}.", "")
        yield from (" ".join([schema["description"], *_rules(schema)]), "")
        skip = _COMMON_STATUS | {"apiVersion", "kind", "metadata"}
        yield from _table(_FIELDS, _rows(schema, "", described, skip, resource.kind))
        if own := found.get(kind):
            words = {"Conditions": {*own.conditions, "Ready"}, "Reasons": own.reasons, "Events": own.events}
            yield from (f"{title}: {_listed(each)}.\n" for title, each in words.items() if each)
    yield from ("## Conditions, reasons and Events", "")
    yield from _meanings(list(found.values()))


def _meanings(reported: Sequence[Reported]) -> Iterator[str]:
    for title, part in (("Condition", "conditions"), ("Reason", "reasons"), ("Event", "events")):
        merged: dict[str, list[str]] = {}
        for each in reported:
            for word, texts in getattr(each, part).items():
                merged.setdefault(word, []).extend(texts)
        rows = [
            (f"`{word}`", "<br>".join(text.replace("<", "&lt;") for text in dict.fromkeys(texts)))
            for word, texts in sorted(merged.items())
            if texts
        ]
        yield from _table((title, "Meaning"), rows) if rows else ()


def _rows(
    node: Json, prefix: str, described: dict[str, str], skip: set[str], kind: str = ""
) -> Iterator[tuple[str, str, str]]:
    """A structure that `described` has seen is referred to, and not listed again."""
    for name, field in node.get("properties", {}).items():
        path = prefix + name
        if path in skip:
            continue
        inner, suffix = field, ""
        while child := inner.get("items") or inner.get("additionalProperties"):
            inner, suffix = child, suffix + ("[]" if "items" in inner else ".*")
        facts = [_type(field), *(["required"] if name in node.get("required", ()) else [])]
        facts += [*_limits(field), *(f"each {limit}" for limit in _limits(inner) if suffix)]
        text = [field.get("description", ""), *_rules(field), *(_rules(inner) if suffix else ())]
        shape, here = json.dumps(inner.get("properties")), f"`{path}{suffix}` of {kind}"
        first = described.setdefault(shape, here) if len(inner.get("properties", ())) > 1 else here
        text += [f"Its fields are those of {first}."] * (first != here)
        yield f"`{path}`", ", ".join(facts), " ".join(text).strip().replace("<", "&lt;")
        if first == here:
            yield from _rows(inner, f"{path}{suffix}.", described, skip, kind)


def _limits(node: Json) -> Iterator[str]:
    for key, label in _LIMITS.items():
        if key in node and (key, node[key]) not in _USUAL_LIMITS:
            yield f"{label} `{json.dumps(node[key])}`"


def _type(node: Json) -> str:
    if "enum" in node:
        return " or ".join(f"`{value}`" if value != "" else '`""`' for value in node["enum"])
    if "items" in node:
        return f"list of {_type(node['items'])}"
    if "additionalProperties" in node:
        return f"map of {_type(node['additionalProperties'])}"
    if node.get("format") == "date-time":
        return "time"
    return node.get("type") or ("integer or string" if "x-kubernetes-int-or-string" in node else "any")


def _rules(node: Json) -> list[str]:
    """A rule that blames a child has a message that is meant to follow that child's name."""
    messages = [
        f"`{rule['fieldPath'].lstrip('.')}`: {rule['message']}" if "fieldPath" in rule else rule["message"]
        for rule in node.get("x-kubernetes-validations", ())
        if "message" in rule
    ]
    return [f"*Checked:* {'; '.join(messages)}."] if messages else []


def _listed(words: Iterable[str]) -> str:
    return ", ".join(f"`{word}`" for word in sorted(words))


def _table(head: Sequence[str], rows: Iterable[Sequence[str]]) -> Iterator[str]:
    yield f"| {' | '.join(head)} |"
    yield "|---" * len(head) + "|"
    for row in rows:
        yield "| " + " | ".join(" ".join(cell.split()).replace("|", "\\|") for cell in row) + " |"
    yield ""
