"""One run of a scenario, with the operator behind proxies, and what it left behind after each step."""

import base64
import json
import random
import re
import tempfile
import threading
import time
from collections import defaultdict
from contextlib import ExitStack, nullcontext, suppress
from pathlib import Path

from sutler import catalog
from sutler.kube.cache import resource_of
from sutler.sandbox.client import ApiError
from sutler.sandbox.operator import grant
from sutler.sandbox.processes import Processes, free_port, http_get
from tests.faults.mortal import MortalOperator
from tests.faults.relay import Relay
from tests.support import eventually
from tests.support.api_proxy import ApiProxy
from tests.support.audit import audit, secret_values

QUIET_SECONDS = 0.7
BASELINE_QUIET_SECONDS = 1.6
"""Outlasts cleanups that follow a second later. Only the undisturbed run has no known state to wait for."""
STILL_SECONDS = 4
"""Once in each run, to catch a slow loop. It is longer than the shortest period of any scenario."""
PATIENCE = 90
"""Covers the longest backoff, several times."""

_NOT_STORED = re.compile("/events$|reviews$|/token$")
_DIGEST = re.compile(r"-([0-9a-f]{8,}|[a-z2-7]{56})\b")


class Run(ExitStack):
    def __init__(self, plane, kube, directory, disturbance, seed=0):
        super().__init__()
        self.plane, self.kube, self.disturbance = plane, kube, disturbance
        self.random = random.Random(f"{seed}{disturbance}")
        self.processes = self.enter_context(Processes(Path(tempfile.mkdtemp(dir=directory))))
        self.relays = []
        self.struck = 0
        """How many faults were injected."""
        self.writes = {}
        """Each step's writes, in the order in which they landed."""
        self.step_applied = threading.Event()
        self._step_writes, self._last_write = None, 0.0
        self._stored = defaultdict(set)
        self._secrets_stored = []
        self._timers = []
        self._counting = threading.Lock()

    def relay(self, service_port, writes, **options):
        """The port on which the operator is to reach that service."""
        self.relays.append(relay := self.enter_context(Relay(service_port, writes, **options)))
        relay.lose_reply = self._wrote
        return relay.port

    def strikes(self, chance):
        self.struck += (hit := self.random.random() < chance)
        return hit

    def later(self, seconds, action):
        self._timers.append(timer := threading.Timer(seconds, action))
        timer.start()

    def play(self, scenario, expected=None, planted_bug=None, last=None):
        """Returns the state after each step. With `expected`, fails unless each comes to equal that.

        `last` names a step after which to stop.
        """
        self._start_operator(scenario, planted_bug)
        scenario.prepare()
        states, steps = {}, scenario.steps()
        quiet = QUIET_SECONDS if expected else BASELINE_QUIET_SECONDS
        for step, check in steps:
            name, self._step_writes = step.__name__, None
            scenario.before(step)
            self._step_writes = self.writes[name] = []
            self.step_applied.clear()
            self.disturbance.begin(self)
            step()
            self.step_applied.set()
            eventually(lambda check=check: check() or True, PATIENCE, f"the effect of `{name}`")
            eventually(
                lambda: self._quiet(quiet), PATIENCE, f"the writes of `{name}` to end (is this a write loop?)"
            )
            states[name] = self._final_state(scenario, name, expected and expected[name])
            if name == last:
                break
            if (step, check) == steps[-2]:  # the last leaves nothing to loop on
                eventually(lambda: self._quiet(STILL_SECONDS), PATIENCE, "a slow write loop to end")
            assert self.operator.alive, f"the operator exited during `{name}`"
            assert self._audit() == []
        return states

    @property
    def most_writes(self):
        """Of any one step."""
        return max(map(len, self.writes.values()))

    def ever_stored(self, key):
        return [base64.b64decode(value).decode() for value in self._stored[key].copy()]

    def log(self):
        return self._log_path.read_text(errors="replace")

    def _start_operator(self, scenario, planted_bug):
        namespace, folder = self.kube.namespace, self.processes.directory
        rights = catalog.rbac(catalog.select(scenario.controllers))
        watched = (resource_of(right.what) for right in rights if right.watched)
        self._watched = {resource.kind: resource for resource in watched}.values()
        grant(self.plane, namespace, "sutler", rights)
        self.api = self.enter_context(ApiProxy(self.plane.service_account_kubeconfig(namespace, "sutler")))
        self.api.answered = self._note_secret
        self.api.lose_reply = lambda call: (
            call.is_write and not _NOT_STORED.search(call.path) and self._wrote(str(call))
        )
        port, self._log_path = free_port(), folder / "operator.log"
        arguments = [
            *("--kubeconfig", str(self.api.write_kubeconfig(folder / "kubeconfig"))),
            *("--controllers", scenario.controllers, "--no-leader-elect"),
            *("--namespace", namespace, "--watch-namespaces", namespace),
            *("--health-address", f"127.0.0.1:{port}", *scenario.flags),
        ]
        operator = MortalOperator(arguments, scenario.environment(), self._log_path, planted_bug)
        self.operator = self.enter_context(operator)
        self.callback(self._await_timers)
        eventually(lambda: http_get("127.0.0.1", port, "/readyz")[0] == 200, what="the operator to start")

    def _wrote(self, write):
        with self._counting:
            self._last_write = time.monotonic()
            if self._step_writes is None:
                return False
            self._step_writes.append(write)
            position = len(self._step_writes)
        return self.disturbance.wrote(self, position)

    def _note_secret(self, call, status, body):
        """Every confidential value that was ever stored, so that a second identity shows even if replaced."""
        if call.method in ("POST", "PUT") and "/secrets" in call.path and status < 300:
            self._secrets_stored.append(secret := json.loads(body))
            for key, value in secret.get("data", {}).items():
                if secret_values([secret | {"data": {key: value}}]):
                    self._stored[key].add(value)

    def _await_timers(self):
        while self._timers:
            self._timers.pop().join()

    def _quiet(self, seconds):
        self._await_timers()
        return time.monotonic() - self._last_write > seconds

    def _final_state(self, scenario, step, expected):
        def surplus():
            """No waiting can undo this."""
            wanted = expected["values ever stored"] if expected else {}
            return [key for key, count in wanted.items() if len(self._stored[key]) > count]

        what = f"the state after `{step}` to equal the undisturbed run's"
        state = eventually(lambda: surplus() or self._state_like(scenario, expected), PATIENCE, what)
        assert not surplus(), f"after `{step}`, more values were ever stored than undisturbed: {surplus()}"
        return state

    def _state_like(self, scenario, expected):
        state = {
            "service": scenario.observe(),
            "values ever stored": {key: len(self._stored[key]) for key in scenario.identities},
            "kubernetes": sorted(map(_outline, self._objects()), key=str),
        }
        state = json.loads(json.dumps(state).replace(self.kube.namespace, "NAMESPACE"))
        for part in expected or ():
            assert state[part] == expected[part], f"{part}: {_difference(state[part], expected[part])}"
        return state

    def _objects(self):
        """Of every kind that the operator watches."""
        found = []
        for resource in self._watched:
            with suppress(ApiError) if resource.optional else nullcontext():
                listed = self.kube.request("GET", resource.path(self.kube.namespace))["items"]
                found += [obj | {"kind": resource.kind} for obj in listed]
        return [obj for obj in found if obj["metadata"]["name"] != "kube-root-ca.crt"]

    def _audit(self):
        ours = {kind.resource.kind for kind in catalog.kinds()}
        resources = [obj for obj in self._objects() if obj["kind"] in ours]
        return audit(resources, self._secrets_stored, self.kube.list("Event"), {"the operator": self.log()})


def _outline(obj):
    """What two runs must agree on: not keys, times or digests."""
    metadata, status = obj["metadata"], obj.get("status", {})
    credential = status.get("credential") or {}
    return {
        "object": f"{obj['kind']} {metadata.get('generateName') or _DIGEST.sub('-*', metadata['name'])}",
        "deleting": "deletionTimestamp" in metadata,
        "finalizers": metadata.get("finalizers", []),
        "owners": [owner["kind"] for owner in metadata.get("ownerReferences", ())],
        "keys": sorted(obj.get("data") or ()),
        "conditions": {
            each["type"]: [each["status"], each.get("reason")] for each in status.get("conditions", ())
        },
        "observed": status.get("observedGeneration") in (None, metadata.get("generation")),
        "rotated for": credential.get("rotatedFor"),
        "not yet revoked": len(credential.get("previous", ())),
    }


def _difference(got, wanted):
    if isinstance(got, list):
        got, wanted = (
            [each for each in got if each not in wanted],
            [each for each in wanted if each not in got],
        )
    return f"got {got}, but undisturbed {wanted}"
