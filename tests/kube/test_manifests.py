import json

import pytest

from sutler.kube import manifests
from sutler.kube.manifests import ManifestError, parse

CLEAN = "apiVersion: v1\nkind: Thing\nmetadata:\n  name: a\nspec:\n  since: 2026-01-02T03:04:05Z\n"
THING = {
    "apiVersion": "v1",
    "kind": "Thing",
    "metadata": {"name": "a"},
    "spec": {"since": "2026-01-02T03:04:05Z"},
}


@pytest.mark.parametrize(
    "data",
    [
        CLEAN.encode(),
        CLEAN.replace("\n", "\r\n").encode(),
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        b"# first file\n---\n" + CLEAN.encode("utf-8-sig"),
        f"---\n# nothing\n---\n{CLEAN}---\n".encode(),
        json.dumps(THING, indent="\t").encode(),
        json.dumps({"apiVersion": "v1", "kind": "List", "items": [THING]}).encode(),
    ],
    ids=["clean", "crlf", "bom", "utf-16", "joined", "empty documents", "json", "list"],
)
def test_a_file_as_people_save_it(data):
    assert [document.manifest for document in parse(data, "f")] == [THING]


def bomb():
    levels = [f"l{n}: &l{n} [{', '.join([f'*l{n - 1}'] * 10)}]" for n in range(1, 10)]
    return "l0: &l0 [x]\n" + "\n".join(levels)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (CLEAN + "\tbad: 1\n", r"f\.yaml:7: invalid YAML"),
        (CLEAN + "---\n- a\n", r"f\.yaml:8: expected a Kubernetes object"),
        ("kind: Thing\n", r"f\.yaml:1: the object has no apiVersion"),
        ("apiVersion: v1\nkind: Thing\n", r"no metadata\.name"),
        ("[" * 101 + "]" * 101, "nested more than 100 deep"),
        ("[" * 100_000, r"f\.yaml:1: .*nest"),
        (bomb(), "more than 2,000,000 values"),
        ("a: &a [*a]", "more than 2,000,000 values"),
    ],
    ids=["tab", "list", "no version", "no name", "deep", "very deep", "aliases", "cycle"],
)
def test_a_bad_file_is_named_with_its_line(text, message):
    with pytest.raises(ManifestError, match=message):
        parse(text.encode(), "f.yaml")


def test_a_file_that_is_too_large(monkeypatch):
    monkeypatch.setattr(manifests, "MAX_BYTES", 10)
    with pytest.raises(ManifestError, match="split it"):
        parse(CLEAN.encode(), "f")


def test_a_folder_gives_its_manifests_in_order(tmp_path):
    for name in ("b.yml", "a.YAML", "notes.txt"):
        (tmp_path / name).write_text(CLEAN)
    assert [document.origin for document in manifests.read(str(tmp_path))] == [
        f"{tmp_path}/a.YAML:1",
        f"{tmp_path}/b.yml:1",
    ]
