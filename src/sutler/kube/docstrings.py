"""Reads the docstrings under model fields and enum members, on demand.

Pydantic's `use_attribute_docstrings` would parse the source of every model at import, though only CRDs,
the reference and `--help` need the text.
"""

import ast
import inspect
import sys
from functools import cache
from itertools import pairwise


def field_docstring(model: type, field: str) -> str | None:
    """The docstring under `field`, in the nearest class that declares the field."""
    owner = next(base for base in model.__mro__ if field in inspect.get_annotations(base))
    return attribute_docstring(owner, field)


def attribute_docstring(owner: type, name: str) -> str | None:
    return _docstrings(owner.__module__).get((owner.__name__, name))


@cache
def _docstrings(module: str) -> dict[tuple[str, str], str]:
    found = {}
    for node in ast.walk(ast.parse(inspect.getsource(sys.modules[module]))):
        if isinstance(node, ast.ClassDef):
            for pair in pairwise(node.body):
                match pair:
                    case (
                        ast.AnnAssign(ast.Name(name)) | ast.Assign([ast.Name(name)]),
                        ast.Expr(ast.Constant(str(text))),
                    ):
                        found[node.name, name] = inspect.cleandoc(text)
    return found
