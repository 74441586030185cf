"""The services that `sandbox up` starts once the operator runs.

A part is a module with `def start(box: Sandbox) -> None`, which returns when its service is ready.
It may also have `def operator_flags(box: Sandbox) -> list[str]`, which runs before the operator starts.
Parts start side by side, so none may depend on another.
"""

PARTS: list[str] = ["nats", "s3", "webhook"]
