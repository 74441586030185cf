"""What the fork server does once, in place of every `sutler` that it starts.

`sutler.cli.output` is left out, since it reads the terminal's width when it is imported.
"""

import gc

import kubernetes_asyncio.config  # noqa: F401
import pytest  # noqa: F401
import rich.console  # noqa: F401

import sutler.cli.run
import sutler.inspection.causes
import sutler.inspection.plan  # noqa: F401
import tests.support.forks  # noqa: F401
from sutler import catalog

for kind in catalog.kinds():
    kind.model_rebuild()
gc.freeze()  # or each child's first collection copies all of this memory
