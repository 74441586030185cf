"""Imported once by the fork server, so that an operator restarts in a fraction of a second."""

import kubernetes_asyncio.config  # noqa: F401
import pytest  # noqa: F401

import sutler.cli.run  # noqa: F401
from sutler import catalog

for kind in catalog.kinds():
    kind.model_rebuild()
