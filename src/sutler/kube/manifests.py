"""Reads manifests from YAML or JSON, and writes them as YAML."""

import codecs
import json
import re
import sys
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

import yaml

from sutler.kube.dialect import Dumper, Loader
from sutler.kube.resource import Json

MAX_BYTES = 32 * 2**20
MAX_DEPTH = 100
MAX_VALUES = 2_000_000
"""All three limits are per YAML file, and count each use of an alias as a copy."""
MAX_JSON_BYTES = 256 * 2**20
"""JSON has no aliases and is quick to read, and a backup holds all the Secrets of a cluster."""

_JSON_GAP = re.compile(r"[ \t\r\n\ufeff]*")
_SUFFIXES = (".yaml", ".yml", ".json")
_SLIPS = {
    "```": "remove the Markdown fence",
    "\t": "indent with spaces, not tabs",
    "\N{NO-BREAK SPACE}": "replace the no-break space here or in the line above",
}


class ManifestError(Exception):
    """Its message starts with the file, and the line where there is one."""


@dataclass(frozen=True)
class Document:
    manifest: Json
    origin: str
    """`file:line`"""


def dump(manifests: Iterable[Json]) -> str:
    return yaml.dump_all(manifests, Dumper=Dumper, sort_keys=False, explicit_start=True, allow_unicode=True)


def read(source: str) -> list[Document]:
    """The objects in a file, in a folder's YAML and JSON files, or on standard input (`-`)."""
    if source == "-":
        return parse(sys.stdin.buffer.read(MAX_JSON_BYTES + 1), "<stdin>")
    path = Path(source)
    try:
        if path.is_dir():
            files = sorted(file for file in path.iterdir() if file.suffix.lower() in _SUFFIXES)
            return [document for file in files for document in read(str(file))]
        with path.open("rb") as file:
            return parse(file.read(MAX_JSON_BYTES + 1), source)
    except OSError as error:
        raise ManifestError(f"{source}: {error.strerror}") from None


def parse(data: bytes, name: str) -> list[Document]:
    """Skips empty documents, and unpacks a `List`."""
    if len(data) > MAX_JSON_BYTES:
        raise ManifestError(f"{name}: larger than {MAX_JSON_BYTES // 2**20} MiB; split it")
    documents = _parse_json(data, name)
    return _parse_yaml(data, name) if documents is None else documents


def _parse_json(data: bytes, name: str) -> list[Document] | None:
    """Reads objects that follow one another, as kubectl prints them. None if the file is not of that form."""
    try:
        text = data.decode(json.detect_encoding(data))
    except UnicodeDecodeError:
        return None
    decoder, documents = json.JSONDecoder(parse_float=_float, parse_constant=str), list[Document]()
    line, start, end = 1, 0, 0
    while (gap := _JSON_GAP.match(text, end)) and gap.end() < len(text):
        line, start = line + text.count("\n", start, gap.end()), gap.end()
        if text[start] != "{":
            return None
        try:
            value, end = decoder.raw_decode(text, start)
        except (ValueError, RecursionError):
            if not end:
                return None  # YAML can start with a brace too
            raise ManifestError(f"{name}:{line}: this object is cut short, or is not valid JSON") from None
        if _depth(value) > MAX_DEPTH:
            raise ManifestError(f"{name}:{line}: nested more than {MAX_DEPTH} deep")
        documents += _objects(value, f"{name}:{line}")
    return documents


def _float(text: str) -> float:
    """As in YAML, 1e3 is an integer."""
    value = float(text)
    return int(value) if value.is_integer() else value


def _depth(value: object) -> int:
    depth, level = 0, [value]
    while collections := [each for each in level if isinstance(each, dict | list)]:
        depth += 1
        level = [item for each in collections for item in (each.values() if isinstance(each, dict) else each)]
    return depth


def _parse_yaml(data: bytes, name: str) -> list[Document]:
    if len(data) > MAX_BYTES:
        raise ManifestError(f"{name}: larger than {MAX_BYTES // 2**20} MiB; split it")
    data = data.replace(b"\n" + codecs.BOM_UTF8, b"\n")  # files joined with cat
    try:
        _check_limits(data, name)
        loader, documents = Loader(data), list[Document]()
        while loader.check_node():
            node = loader.get_node()
            assert node
            _check_single_object(node, name)
            documents += _objects(loader.construct_document(node), f"{name}:{node.start_mark.line + 1}")
        return documents
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        raise ManifestError(f"{name}:{line}: invalid YAML: {error.problem}{_hint(data, line)}") from None
    except yaml.YAMLError:
        raise ManifestError(f"{name}: not YAML text; save it as UTF-8") from None


def _check_single_object(node: yaml.Node, name: str) -> None:
    """YAML would keep only the last of several objects that have no `---` between them."""
    fields = node.value if isinstance(node, yaml.MappingNode) else ()
    lines = [key.start_mark.line + 1 for key, _ in fields if key.value == "apiVersion"]
    if len(lines) > 1:
        raise ManifestError(f"{name}:{lines[1]}: a second object starts here; put a line with --- before it")


def _hint(data: bytes, line: int) -> str:
    """The line itself is not quoted, since it may hold a secret."""
    near = b"".join(data.splitlines()[max(line - 2, 0) : line])
    return next((f"; {cure}" for slip, cure in _SLIPS.items() if slip.encode() in near), "")


@dataclass
class _Size:
    """What a node amounts to once its aliases are expanded."""

    values: int = 1
    characters: int = 0
    depth: int = 0


def _check_limits(data: bytes, name: str) -> None:
    """Runs on the event stream, before anything is built or expanded."""
    total = _Size(values=0)
    anchored: dict[str | None, _Size] = {}
    # For each collection that is open: its anchor, the totals before it, and its depth so far.
    opened: list[tuple[str | None, _Size]] = []
    for event in yaml.parse(data, Loader):
        if isinstance(event, yaml.ScalarEvent):
            added = anchored[event.anchor] = _Size(characters=len(event.value))
        elif isinstance(event, yaml.AliasEvent):
            added = anchored.get(event.anchor, _Size())
        elif isinstance(event, yaml.CollectionStartEvent):
            anchored[event.anchor] = _Size(MAX_VALUES)  # what an alias to its own parent expands to
            opened.append((event.anchor, _Size(total.values, total.characters, depth=1)))
            added = _Size()
        elif isinstance(event, yaml.CollectionEndEvent):
            anchor, start = opened.pop()
            anchored[anchor] = _Size(
                total.values - start.values, total.characters - start.characters, start.depth
            )
            added = _Size(values=0, depth=start.depth)
        else:
            added = _Size()
        if opened:
            opened[-1][1].depth = max(opened[-1][1].depth, added.depth + 1)
        total.values += added.values
        total.characters += added.characters
        total.depth = len(opened) + added.depth
        if excess := _excess(total):
            raise ManifestError(f"{name}:{event.start_mark.line + 1 if event.start_mark else 1}: {excess}")


def _excess(size: _Size) -> str | None:
    if size.depth > MAX_DEPTH:
        return f"nested more than {MAX_DEPTH} deep, counting aliases"
    if size.values > MAX_VALUES:
        return f"more than {MAX_VALUES:,} values, counting aliases; split the file"
    if size.characters > MAX_BYTES:
        return f"more than {MAX_BYTES // 2**20} MiB of text, counting aliases; split the file"
    return None


def _objects(value: object, origin: str) -> Iterator[Document]:
    if value is None:
        return
    if not isinstance(value, dict):
        raise ManifestError(f"{origin}: expected a Kubernetes object, with apiVersion, kind and metadata")
    for field in ("apiVersion", "kind"):
        if not isinstance(value.get(field), str):
            raise ManifestError(f"{origin}: the object has no {field}; add it")
    name = value["metadata"].get("name") if isinstance(value.get("metadata"), dict) else None
    if value["kind"].endswith("List") and isinstance(value.get("items"), list):
        for item in value["items"]:
            yield from _objects(item, origin)
    elif name and isinstance(name, str):
        yield Document(value, origin)
    else:
        raise ManifestError(f"{origin}: the {value['kind']} has no metadata.name; add it, as text")
