"""The text of each golden file."""

import difflib

import yaml

from tests.golden import words, world
from tests.golden.api import name_of
from tests.golden.stored import readable

HEADING = "# Written by `./dev golden`. See tests/golden/README.md.\n"


class _Dumper(yaml.SafeDumper):
    def ignore_aliases(self, data):
        return True

    def represent_text(self, text):
        return self.represent_scalar("tag:yaml.org,2002:str", str(text), "|" if "\n" in text else None)


_Dumper.add_representer(str, _Dumper.represent_text)
_Dumper.add_multi_representer(str, _Dumper.represent_text)


def dump(documents):
    return yaml.dump_all(documents, Dumper=_Dumper, explicit_start=True, allow_unicode=True, width=10_000)


def objects(service):
    return HEADING + dump(map(readable, world.installed(service).values()))


def names(service):
    return HEADING + dump([words.of(service)])


def upgrade(service):
    lines = []
    for version, stored in service.releases.items():
        before, after = {name_of(each): each for each in stored}, world.upgraded(service, stored)
        for name in sorted(
            name for name in before.keys() | after.keys() if before.get(name) != after.get(name)
        ):
            old, new = (
                dump([readable(side[name])]).splitlines(True) if name in side else []
                for side in (before, after)
            )
            lines += difflib.unified_diff(old, new, f"{name} from {version}", f"{name} now", n=2)
    return HEADING + "".join(lines)


FILES = {"objects.yaml": objects, "names.yaml": names, "upgrade.diff": upgrade}
