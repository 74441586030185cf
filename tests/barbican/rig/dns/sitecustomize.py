"""A stand-in for the cluster's DNS, inside the operator's process. `ServiceProxy` puts it on its path."""

import json
import os
from pathlib import Path

from aiohttp import ThreadedResolver

_resolve = ThreadedResolver.resolve


async def resolve(self, host, port=0, *arguments, **options):
    name, *rest = host.split(".")
    if rest[1:2] != ["svc"]:
        return await _resolve(self, host, port, *arguments, **options)
    services = json.loads(Path(os.environ["SUTLER_TEST_SERVICES"]).read_text())
    if not (target := services.get(f"{name}:{port}") or services.get(f"*:{port}")):
        raise OSError(0, f"there is no Service {name}")
    return await _resolve(self, *target)


ThreadedResolver.resolve = resolve
