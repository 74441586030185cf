"""The configuration files of the node's daemons."""

import json
from pathlib import Path

from sutler.sandbox.controlplane import ControlPlane
from sutler.sandbox.node.images import PAUSE_IMAGE
from sutler.sandbox.node.namespaces import NODE_IP, NODE_NAME, POD_RANGE
from sutler.sandbox.node.requirements import cni_folder

DNS_READY_PORT = 8181


def containerd(state: Path) -> Path:
    bridge = {
        "type": "bridge",
        "bridge": "cni0",
        "isDefaultGateway": True,
        "hairpinMode": True,
        "ipam": {"type": "host-local", "subnet": POD_RANGE, "gateway": NODE_IP},
    }
    (state / "cni").mkdir(exist_ok=True)
    _write(state / "cni/10-bridge.conflist", {"cniVersion": "0.4.0", "name": "pods", "plugins": [bridge]})
    path = state / "containerd.toml"
    path.write_text(f"""\
version = 2
disabled_plugins = ["io.containerd.internal.v1.opt"] # would create /opt/containerd
[plugins."io.containerd.grpc.v1.cri"]
  sandbox_image = "{PAUSE_IMAGE}"
  restrict_oom_score_adj = true # lowering the score needs CAP_SYS_RESOURCE
  disable_apparmor = true
  [plugins."io.containerd.grpc.v1.cri".cni]
    bin_dir = "{cni_folder()}"
    conf_dir = {json.dumps(str(state / "cni"))}
""")
    return path


def kubelet(state: Path, plane: ControlPlane) -> Path:
    serving = plane.authority.issue("kubelet-serving", [NODE_IP, NODE_NAME])
    signals = ("nodefs.available", "nodefs.inodesFree", "imagefs.available", "imagefs.inodesFree")
    config = {
        "apiVersion": "kubelet.config.k8s.io/v1beta1",
        "kind": "KubeletConfiguration",
        "containerRuntimeEndpoint": "unix:///run/containerd/containerd.sock",
        "authentication": {"x509": {"clientCAFile": str(plane.authority.certificate_path)}},
        "tlsCertFile": str(serving.certificate_path),
        "tlsPrivateKeyFile": str(serving.key_path),
        "clusterDNS": [NODE_IP],
        "clusterDomain": "cluster.local",
        "resolvConf": "",
        "cgroupDriver": "cgroupfs",
        "failCgroupV1": False,
        "failSwapOn": False,
        "oomScoreAdj": 0,
        "protectKernelDefaults": True,  # check the sysctls, never set them
        "volumePluginDir": "/var/lib/kubelet/volume-plugins",
        "imageGCHighThresholdPercent": 100,  # images cannot be pulled again, so never collect them
        "evictionHard": dict.fromkeys(signals, "0%"),
    }
    return _write(state / "kubelet.json", config)


def scheduler(state: Path, plane: ControlPlane) -> Path:
    config = {
        "apiVersion": "kubescheduler.config.k8s.io/v1",
        "kind": "KubeSchedulerConfiguration",
        "clientConnection": {"kubeconfig": str(plane.user_kubeconfig("scheduler", "system:kube-scheduler"))},
        "leaderElection": {"leaderElect": False},
        "podMaxBackoffSeconds": 2,
    }
    return _write(state / "scheduler.json", config)


def kube_proxy(state: Path, plane: ControlPlane) -> Path:
    config = {
        "apiVersion": "kubeproxy.config.k8s.io/v1alpha1",
        "kind": "KubeProxyConfiguration",
        "clientConnection": {"kubeconfig": str(plane.user_kubeconfig("proxy", "system:kube-proxy"))},
        "mode": "iptables",
        "clusterCIDR": POD_RANGE,
        "oomScoreAdj": 0,
        # Zeroes leave the machine's conntrack settings alone.
        "conntrack": {"maxPerCore": 0, "tcpEstablishedTimeout": "0s", "tcpCloseWaitTimeout": "0s"},
    }
    return _write(state / "kube-proxy.json", config)


def coredns(state: Path, plane: ControlPlane) -> Path:
    path = state / "Corefile"
    path.write_text(f"""\
cluster.local in-addr.arpa {{
    bind {NODE_IP}
    errors
    ready 127.0.0.1:{DNS_READY_PORT}
    kubernetes {{
        kubeconfig "{plane.kubeconfig}" sandbox
    }}
}}
""")
    return path


def _write(path: Path, config: object) -> Path:
    path.write_text(json.dumps(config, indent=2))
    return path
