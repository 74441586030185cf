"""NatsStreams from applied to Ready, against a script that makes only the necessary calls.

With NACK_BINARY and NACK_CRDS naming nats-io/nack's jetstream-controller and its CRDs, that runs too, once in
each of its modes.
"""

import os
from pathlib import Path

from bench import Bench
from bench._converge import COUNT, against_floor, converge, fresh
from bench._loads import Streams
from sutler.kube.resource import Resource
from sutler.sandbox.client import documents
from sutler.sandbox.processes import free_port


class NackStreams(Streams):
    resource = Resource("jetstream.nats.io", "v1beta2", "Stream", "streams")

    def spec(self, name: str) -> dict:
        return {"name": name, "subjects": [f"{name}.>"], "storage": "file"}


def run(bench: Bench) -> None:
    ours = against_floor(bench, Streams, "streams")
    if "NACK_BINARY" not in os.environ:
        print("  nats-io/nack: set NACK_BINARY and NACK_CRDS to compare")
        return
    crds = documents(Path(os.environ["NACK_CRDS"]))
    bench.plane().install_crds(crd for crd in crds if any(each["served"] for each in crd["spec"]["versions"]))
    for mode, flags in (("control-loop", ["--control-loop"]), ("legacy", [])):
        rate = COUNT / _with_nack(bench, flags)
        bench.report("streams a second", COUNT / ours.seconds, "/s", (f"nack, {mode}", rate))


def _with_nack(bench: Bench, flags: list[str]) -> float:
    with fresh(bench, NackStreams) as load:
        nack = bench.processes.start(
            load.kube.namespace,
            [
                *(os.environ["NACK_BINARY"], "--kubeconfig", bench.plane().kubeconfig, *flags),
                *("--namespace", load.kube.namespace, "-s", load.servers.url),
                *("--health-probe-bind-address", f"127.0.0.1:{free_port()}"),
            ],
        )
        nack.wait_until(lambda: any(sign in nack.log() for sign in ("Starting workers", "connected to NATS")))
        seconds = converge(load, nack.pid).seconds
        nack.kill()
        return seconds
