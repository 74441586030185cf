"""Rewrites the golden files from today's code."""

import argparse
import logging

import structlog

from tests.golden import files, world
from tests.golden.services import SERVICES


def main():
    parser = argparse.ArgumentParser(prog="./dev golden", description=__doc__)
    parser.add_argument(
        "service", nargs="*", help=f"any of {', '.join(SERVICES)}; `nats` is all three of NATS"
    )
    parser.add_argument("--release", metavar="VERSION", help="also keep what this code stores, for good")
    given = parser.parse_args()
    structlog.configure(wrapper_class=structlog.make_filtering_bound_logger(logging.ERROR))
    for word in given.service:
        if not _chosen([word]):
            parser.error(f"no service is called {word}; choose from {', '.join(SERVICES)}")
    for service in _chosen(given.service):
        if given.release:
            path = service.folder / "released" / f"{given.release}.yaml"
            if path.exists():
                parser.error(f"{path} exists, and what a release stored is never rewritten")
            text = files.dump(world.installed(service).values())
            path.parent.mkdir(exist_ok=True)
            path.write_text(f"# What version {given.release} stored. Never edit this file.\n{text}")
        for name, make in files.FILES.items():
            path, text = service.folder / name, make(service)
            if not path.exists() or path.read_text() != text:
                path.write_text(text)
                print(f"rewrote {service.name}/{name}")


def _chosen(words):
    return [each for name, each in SERVICES.items() if not words or {name, name.split("-")[0]} & set(words)]


main()
