import json

import pytest
import yaml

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


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("between", ["", "\n", "\r\n\r\n", "\n---\n"])
def test_json_objects_may_follow_one_another(between, encoding):
    data = between.join([json.dumps(THING, indent=4)] * 2).encode(encoding)
    assert [document.manifest for document in parse(data, "f")] == [THING, THING]


def test_each_json_object_has_its_line():
    data = (json.dumps(THING, indent=4) + "\n").encode() * 3
    assert [document.origin for document in parse(data, "f")] == ["f:1", "f:11", "f:21"]
    with pytest.raises(ManifestError, match="f:21: this object is cut short"):
        parse(data[:-20], "f")
    with pytest.raises(ManifestError, match="f:31: nested more than 100 deep"):
        parse(data + b'{"a":' * 101 + b"1" + b"}" * 101, "f")


def test_yaml_may_start_with_a_brace():
    assert parse(b"{apiVersion: v1, kind: Thing, metadata: {name: a}}", "f")[0].manifest["kind"] == "Thing"


SCALARS = {"n": False, "Y": True, "off": False, "1e3": 1000, "1.5": 1.5, "0o17": 15, "017": 15, "08": 8}
SCALARS |= {"0x1F": 31, "1_000": 1000, "-0": 0} | {
    text: text for text in ("12:30", "0x_", "123e4567", "1.2.3")
}


def test_values_and_keys_are_read_as_kubectl_reads_them(kube):
    values = "".join(f"  v{number}: {text}\n" for number, text in enumerate(SCALARS))
    text = f"{CLEAN}{values}  on: 1\n  2: 1\n"
    [document] = parse(text.encode(), "f")
    assert [document.manifest["spec"][f"v{n}"] for n in range(len(SCALARS))] == list(SCALARS.values())
    theirs = kube.kubectl("patch", "--local", "--type=merge", "-p={}", "-o=json", "-f=-", stdin=text)
    assert document.manifest == json.loads(theirs)


def test_text_is_written_so_that_it_stays_text():
    thing = THING | {"spec": {text: text for text in SCALARS}}
    written = manifests.dump([thing])
    assert parse(written.encode(), "f")[0].manifest == yaml.safe_load(written) == thing


def bomb():
    levels = [f"l{n}: &l{n} [{', '.join([f'*l{n - 1}'] * 10)}]" for n in range(1, 10)]
    return "l0: &l0 [x]\n" + "\n".join(levels)


def nested_aliases(count, depth):
    levels = [f"l{n}: &l{n} {'[' * depth}*l{n - 1}{']' * depth}" for n in range(1, count + 1)]
    return "l0: &l0 x\n" + "\n".join(levels)


def repeated(text, uses):
    return f"{CLEAN}  text: &text {text}\n  uses: [{', '.join(['*text'] * uses)}]\n"


def test_aliases_within_the_limits_are_expanded():
    [document] = parse(repeated("x" * 2**20, 30).encode(), "f")
    assert document.manifest["spec"]["uses"] == ["x" * 2**20] * 30
    [document] = parse((CLEAN + nested_aliases(3, 33)).encode(), "f")
    assert json.dumps(document.manifest["l3"]) == "[" * 99 + '"x"' + "]" * 99


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (CLEAN + "\tbad: 1\n", r"f\.yaml:7: invalid YAML.*not tabs"),
        (f"```yaml\n{CLEAN}```", r"f\.yaml:1: .*Markdown fence"),
        (CLEAN.replace("Version: ", "Version:\N{NO-BREAK SPACE}"), "no-break space"),
        (CLEAN + "  size: .inf\n", r"f\.yaml:7: .*quote it"),
        (CLEAN + "  size: !!int big\n", r"f\.yaml:7: .*quote it"),
        (CLEAN + "  null: 1\n", "a key is not text"),
        (CLEAN + "---\n- a\n", r"f\.yaml:8: expected a Kubernetes object"),
        (CLEAN * 2, r"f\.yaml:7: a second object starts here"),
        ("kind: Thing\n", r"f\.yaml:1: the object has no apiVersion"),
        ("apiVersion: v1\nkind: Thing\n", r"no metadata\.name"),
        (CLEAN.replace("name: a", 'name: ""'), r"no metadata\.name"),
        ("[" * 101 + "]" * 101, "nested more than 100 deep"),
        ("[" * 100_000, r"f\.yaml:1: .*nest"),
        (bomb(), "more than 2,000,000 values"),
        ("a: &a [*a]", "more than 2,000,000 values"),
        (repeated("x" * 2**20, 3000), r"f\.yaml:8: more than 32 MiB of text, counting aliases"),
        (repeated(f"[{'x' * 2**20}]", 3000), "more than 32 MiB of text"),
        (nested_aliases(40, 90), r"f\.yaml:3: nested more than 100 deep"),
        (nested_aliases(4, 25), r"f\.yaml:5: nested more than 100 deep"),
    ],
    ids=[
        "tab",
        "fence",
        "nbsp",
        "inf",
        "tag",
        "key",
        "list",
        "no separator",
        "no version",
        "no name",
        "empty name",
        "deep",
        "very deep",
        "aliases",
        "cycle",
        "long text",
        "long text in a list",
        "deep aliases",
        "just too deep",
    ],
)
def test_a_bad_file_is_named_with_its_line(text, message):
    with pytest.raises(ManifestError, match=message):
        parse(text.encode(), "f.yaml")


def test_a_file_that_is_too_large(monkeypatch):
    monkeypatch.setattr(manifests, "MAX_BYTES", 10)
    with pytest.raises(ManifestError, match="split it"):
        parse(CLEAN.encode(), "f")
    assert parse(json.dumps(THING).encode(), "f")
    monkeypatch.setattr(manifests, "MAX_JSON_BYTES", 10)
    with pytest.raises(ManifestError, match="split it"):
        parse(json.dumps(THING).encode(), "f")


def test_a_folder_gives_its_manifests_in_order(tmp_path):
    for name in ("b.yml", "a.YAML", "notes.txt"):
        (tmp_path / name).write_text(CLEAN)
    assert [document.origin for document in manifests.read(str(tmp_path))] == [
        f"{tmp_path}/a.YAML:1",
        f"{tmp_path}/b.yml:1",
    ]
