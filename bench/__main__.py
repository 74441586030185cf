"""Runs the benchmarks on real servers, one case at a time."""

import argparse
import importlib
import os
import platform
import sys
from pathlib import Path

from bench import Bench
from sutler.sandbox.errors import SandboxError


def main() -> None:
    names = sorted(path.stem for path in Path(__file__).parent.glob("[!_]*.py"))
    parser = argparse.ArgumentParser(prog="./dev bench", description=__doc__)
    parser.add_argument("case", nargs="*", help=f"any of {', '.join(names)}; all by default")
    chosen = parser.parse_args().case or names
    if unknown := set(chosen) - set(names):
        parser.error(f"there is no case {', '.join(sorted(unknown))}; choose from {', '.join(names)}")

    print(f"{os.cpu_count()} cores, {platform.machine()}, Python {platform.python_version()}")
    for name in chosen:
        case = importlib.import_module(f"bench.{name}")
        summary = (case.__doc__ or "").strip().partition("\n")[0]
        print(f"\n{name}: {summary} (load {os.getloadavg()[0]:.1f})", flush=True)
        with Bench() as bench:
            case.run(bench)


if __name__ == "__main__":
    try:
        main()
    except SandboxError as error:
        sys.exit(f"The benchmark failed: {error}")
