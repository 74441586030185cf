"""The NatsOperator `sandbox`, and a JetStream server that trusts it."""

from sutler.nats.api.connection import NatsConnection
from sutler.sandbox import identity
from sutler.sandbox.box import Sandbox
from sutler.sandbox.client import Json
from sutler.sandbox.nats import NatsServers
from sutler.sandbox.waiting import eventually

NAME = "sandbox"
STABLE_URL = "nats://sandbox.sutler-system.svc:4222"
"""What manifests call the server. Its port differs each time, so admission puts the real address in."""


def start(box: Sandbox) -> None:
    kube = box.kube
    identity.create_operator(kube, NAME)
    servers = NatsServers(box.processes.directory, operator=identity.trust_in(kube, NAME), host=box.host)
    kube.apply(
        _address_policy(servers.url), identity.grant("default", "NatsAccount", "default", "NatsOperator")
    )
    servers.start()
    identity.connect_operator(kube, NAME, servers.urls)
    probe = identity.connection("probe", [STABLE_URL], "none")
    eventually(
        lambda: kube.create(probe, dry_run=True)["spec"]["servers"] == servers.urls,
        what="the API server to rewrite the address of the sandbox's NATS server",
    )
    box.export(NATS_URL=servers.url)


def _address_policy(url: str) -> list[Json]:
    resource, name = NatsConnection.resource, "sandbox-nats-address"
    head = {"apiVersion": "admissionregistration.k8s.io/v1beta1", "metadata": {"name": name}}
    rule = {
        "apiGroups": [resource.group],
        "apiVersions": ["*"],
        "resources": [resource.plural],
        "operations": ["CREATE", "UPDATE"],
    }
    servers = f"object.spec.servers.map(each, each == '{STABLE_URL}' ? '{url}' : each)"
    patch = f"[JSONPatch{{op: 'replace', path: '/spec/servers', value: {servers}}}]"
    policy = {
        "matchConstraints": {"resourceRules": [rule]},
        "failurePolicy": "Ignore",  # validation has the better message for a malformed object
        "reinvocationPolicy": "Never",
        "mutations": [{"patchType": "JSONPatch", "jsonPatch": {"expression": patch}}],
    }
    return [
        head | {"kind": "MutatingAdmissionPolicy", "spec": policy},
        head | {"kind": "MutatingAdmissionPolicyBinding", "spec": {"policyName": name}},
    ]
