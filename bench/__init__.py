"""The benchmarks. Each module is a case, with a docstring and `run(bench)`."""

from bench._bench import Bench

__all__ = ["Bench"]
