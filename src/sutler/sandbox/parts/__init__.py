"""The services that `sandbox up` starts once the operator runs.

A part is a module with `def start(box: Sandbox) -> None`, which returns when its service is ready.
Parts start side by side, so none may depend on another.
"""

PARTS: list[str] = []
