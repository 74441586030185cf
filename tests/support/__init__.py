"""Helpers that tests of any package may import."""

from sutler.sandbox.waiting import eventually
from tests.support.paths import EXAMPLES, ROOT
from tests.support.waiting import consistently, eventually_async

__all__ = ["EXAMPLES", "ROOT", "consistently", "eventually", "eventually_async"]
