"""The demo. Each module is a chapter, with a TITLE, an ORDER and `run(show)`."""

from demo._show import Show

__all__ = ["Show"]
