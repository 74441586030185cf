"""What must hold of every resource at every moment. Each test's namespaces are audited when it ends."""

import base64
import json
import re

SENSITIVE_KEY = re.compile(r"secret|password|token|seed|creds|api.?key|\.key$|\.nk$", re.IGNORECASE)
SHORTEST_SECRET = 12
"""A shorter value, such as a test's password `pw`, would be found in any text."""
ALWAYS_SECRET = re.compile(r"\bS[OAU][A-Z2-7]{56}\b|BEGIN [A-Z ]*PRIVATE KEY")


def is_freeze(condition):
    """Under a Barbican's spec.suspend, only this condition follows the generation."""
    return (condition["type"], condition.get("reason")) == ("Suspended", "ReconciliationSuspended")


def status_faults(obj):
    """The rules of runtime/conditions.py, as a reader of the resource would check them."""
    status, generation = obj.get("status", {}), obj["metadata"]["generation"]
    conditions = {each["type"]: each for each in status.get("conditions", ())}
    if not (ready := conditions.get("Ready")):
        return
    holding = {name for name, each in conditions.items() if each["status"] == "True"}
    judged = {each.get("observedGeneration") for each in conditions.values() if not is_freeze(each)}
    if len(states := holding & {"Ready", "Reconciling", "Stalled"}) != 1:
        yield f"exactly one of Ready, Reconciling and Stalled must hold, not {sorted(states)}"
    if "Ready" in holding and judged != {status.get("observedGeneration")}:
        yield f"Ready with observedGeneration {status.get('observedGeneration')}, but conditions of {judged}"
    if ready.get("observedGeneration", 0) > generation:
        yield "Ready was judged on a generation that does not exist"
    if "unexpected " in ready.get("message", "") and ready["reason"] == "ReconcileError":
        yield f"its pass crashed: {ready['message']}"


def secret_values(secrets):
    """The confidential values in these Secrets, each with where it came from."""
    found = {}
    for secret in secrets:
        for key, encoded in (secret.get("data") or {}).items():
            value = base64.b64decode(encoded or "").decode(errors="replace").strip()
            if SENSITIVE_KEY.search(key) and len(value) >= SHORTEST_SECRET:
                found[value] = found[encoded] = f"{key} of Secret {secret['metadata']['name']}"
    return found


def leaks(values, where, text):
    yield from (f"{where} holds {origin}" for value, origin in values.items() if value in text)
    if ALWAYS_SECRET.search(text):
        yield f"{where} holds a seed or a private key"


def audit(resources, secrets, events, logs):
    """Everything that is wrong. `logs` maps a process's name to its output."""
    values, faults = secret_values(secrets), []
    for obj in resources:
        name = f"{obj['kind']} {obj['metadata']['name']}"
        faults += [f"{name}: {fault}" for fault in status_faults(obj)]
        faults += leaks(values, f"the status of {name}", json.dumps(obj.get("status")))
    for event in events:
        faults += leaks(values, f"the Event {event['metadata']['name']}", event.get("message", ""))
    for name, text in logs.items():
        faults += leaks(values, f"the log of {name}", text)
    return faults
