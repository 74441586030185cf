"""Prints the names of every option that the installed Barbican and its libraries read. Runs in its venv."""

import json
import sys
from collections import defaultdict
from importlib.metadata import entry_points
from unittest.mock import MagicMock

from keystoneauth1 import loading
from oslo_config import cfg


def load(entry):
    """A plugin lists its options even where its own library, such as PyKMIP, is not installed."""
    while True:
        try:
            return entry.load()
        except ModuleNotFoundError as error:
            sys.modules[error.name] = MagicMock(__path__=[], __spec__=None)


def groups():
    for entry in entry_points(group="oslo.config.opts"):
        if not entry.name.startswith(("castellan", "cotyledon")):  # Barbican configures these itself
            yield from load(entry)()
    for plugin in loading.get_available_plugin_names():
        yield "keystone_authtoken", loading.get_auth_plugin_conf_options(plugin)
    yield "keystone_authtoken", loading.get_session_conf_options()


def section_of(group):
    name = group.name if isinstance(group, cfg.OptGroup) else group or "DEFAULT"
    return name if name == "DEFAULT" else name.lower()


def catalogue():
    current, deprecated = defaultdict(set), defaultdict(dict)
    for group, options in groups():
        section = section_of(group)
        for option in options:
            if option.deprecated_for_removal:
                deprecated[section][option.dest] = ""
            else:
                current[section].add(option.dest)
            for old in option.deprecated_opts:
                name = (old.name or option.dest).replace("-", "_")
                successor = "" if option.deprecated_for_removal else f"[{section}] {option.dest}"
                deprecated[section_of(old.group or section)].setdefault(name, successor)
    return {
        "current": {section: " ".join(sorted(names)) for section, names in current.items() if names},
        "deprecated": {
            section: kept
            for section, names in deprecated.items()
            if (kept := {name: new for name, new in names.items() if name not in current.get(section, ())})
        },
    }


if __name__ == "__main__":
    json.dump(catalogue(), sys.stdout, indent=1, sort_keys=True)
    print()
