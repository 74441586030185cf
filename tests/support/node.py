"""What tests with pods need where clusters differ: volumes that may not grow, and NetworkPolicies."""

from contextlib import contextmanager

from sutler.sandbox import programs
from sutler.sandbox.node.images import SHELL_IMAGE
from sutler.sandbox.node.node import Node
from tests.support import eventually

ENFORCER = programs.GoModule("sigs.k8s.io/kube-network-policies/cmd", "0.8.0")
QUEUE = "100"
RIGHTS = """
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {name: NAMESPACE}
rules:
  - apiGroups: ["", networking.k8s.io]
    resources: [namespaces, networkpolicies, nodes, pods]
    verbs: [get, list, watch]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: {name: NAMESPACE}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: NAMESPACE}
subjects: [{kind: ServiceAccount, name: default, namespace: NAMESPACE}]
"""


def can_grow_volumes(kube):
    """Whether the default storage class does. That of kind does not."""
    return any(
        each.get("allowVolumeExpansion")
        for each in kube.list("StorageClass")
        if each["metadata"].get("annotations", {}).get("storageclass.kubernetes.io/is-default-class")
        == "true"
    )


def admit(kube, address, label):
    """Opens the pods that have this label to an address, such as the tests' own, `node.ip`."""
    spec = {
        "podSelector": {"matchExpressions": [{"key": label, "operator": "Exists"}]},
        "ingress": [{"from": [{"ipBlock": {"cidr": f"{address}/32"}}]}],
    }
    policy = {"apiVersion": "networking.k8s.io/v1", "kind": "NetworkPolicy", "metadata": {"name": "tests"}}
    kube.apply(policy | {"spec": spec})


@contextmanager
def policies_enforced(node, kube):
    """Runs kube-network-policies in this namespace. The node itself, and so the tests, always get through."""
    if not isinstance(node, Node):  # kind enforces them itself
        yield
        return
    program = programs.cached(f"kube-network-policies-{ENFORCER.version}", ENFORCER.install) / "bin/cmd"
    image = node.images.from_files(
        "localhost/network-policies:1", {"/run-it": program}, entrypoint=["/run-it"]
    )
    container = {
        "name": "main",
        "image": image,
        "args": ["--disable-nri", "--netfilter-bug-1766-fix=false", f"--nfqueue-id={QUEUE}"],
        "securityContext": {"capabilities": {"add": ["NET_ADMIN"]}},
    }
    kube.apply(RIGHTS.replace("NAMESPACE", kube.namespace), _pod("enforcer", container, hostNetwork=True))
    kube.wait("Pod", "enforcer", timeout=120)
    eventually(lambda: QUEUE in node.run("cat", "/proc/net/netfilter/nfnetlink_queue").split())
    # Its own nftables rules need CONFIG_NFT_QUEUE. This one brings it the packets on any kernel.
    rule = ("FORWARD", "-m", "conntrack", "--ctstate", "NEW", "-j", "NFQUEUE", "--queue-num", QUEUE)
    node.run("iptables", "-t", "mangle", "-I", *rule)
    try:
        yield
    finally:
        node.run("iptables", "-t", "mangle", "-D", *rule)
        kube.delete("Pod", "enforcer")
        for kind in ("ClusterRoleBinding", "ClusterRole"):
            kube.delete(kind, kube.namespace)


class Caller:
    """A pod from which to try connections."""

    def __init__(self, kube, name="caller", labels=None):
        self.kube, self.name = kube, name
        pod = _pod(name, {"name": "main", "image": SHELL_IMAGE}, terminationGracePeriodSeconds=0)
        pod["metadata"]["labels"] = labels or {}
        kube.apply(pod)
        self.address = kube.wait("Pod", name, timeout=120)["status"]["podIP"]

    def open_ports(self, host, *ports):
        script = 'for port; do (nc -w 3 "$0" "$port" -e true 2>/dev/null && echo "$port") & done; wait'
        said = self.kube.kubectl("exec", self.name, "--", "sh", "-c", script, host, *map(str, ports))
        return set(map(int, said.split()))


def _pod(name, container, **spec):
    metadata = {"name": name}
    return {
        "apiVersion": "v1",
        "kind": "Pod",
        "metadata": metadata,
        "spec": {"containers": [container]} | spec,
    }
