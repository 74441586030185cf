"""The optional values reach the objects that they are for."""

import pytest

from tests.install.chart import container, render

pytestmark = pytest.mark.servers  # Helm has to be fetched

HOME = "sutler-system"


def pod(objects, name):
    return objects["Deployment", HOME, name]["spec"]["template"]["spec"]


def test_the_proxy_serves_tls_and_applications_are_told():
    objects = render(proxy={"tlsSecret": "cert"})
    assert {"name": "tls", "secret": {"secretName": "cert"}} in pod(objects, "sutler-s3-proxy")["volumes"]
    proxy = container(objects, HOME, "sutler-s3-proxy")
    [folder] = (mount["mountPath"] for mount in proxy["volumeMounts"] if mount["name"] == "tls")
    assert {f"--tls-cert={folder}/tls.crt", f"--tls-key={folder}/tls.key"} <= set(proxy["args"])
    assert any(
        flag.startswith("--s3-proxy-url=https://") for flag in container(objects, HOME, "sutler")["args"]
    )


def test_the_namespaces_of_s3():
    objects = render(watchNamespaces=["team"], s3={"adminNamespaces": ["storage"], "createNamespace": False})
    assert ("Namespace", "", "sutler-s3") not in objects
    assert ("RoleBinding", "storage", "sutler-s3") in objects
    flags = container(objects, HOME, "sutler")["args"]
    assert any(flag.startswith("--s3-admin-namespace") and "storage" in flag for flag in flags)


def test_network_peers():
    scrapers, clients = ([{"podSelector": {"matchLabels": {"app": app}}}] for app in ("scraper", "client"))
    objects = render(networkPolicy={"metricsFrom": scrapers, "proxyFrom": clients})
    peers = {
        name: {
            rule["ports"][0]["port"]: rule.get("from")
            for rule in objects["NetworkPolicy", HOME, name]["spec"]["ingress"]
        }
        for name in ("sutler", "sutler-s3-proxy")
    }
    assert peers == {
        "sutler": {"metrics": scrapers, "webhook": None},
        "sutler-s3-proxy": {"metrics": scrapers, "s3": clients},
    }


def test_by_default_only_sutler_and_monitoring_reach_the_metrics():
    objects = render(separateDeployments=True)
    policies = [obj for (kind, _, _), obj in objects.items() if kind == "NetworkPolicy"]
    assert len(policies) == 6
    for policy in policies:
        [rule] = (rule for rule in policy["spec"]["ingress"] if rule["ports"] == [{"port": "metrics"}])
        assert rule["from"] == [
            {"podSelector": {}},
            {"namespaceSelector": {"matchLabels": {"kubernetes.io/metadata.name": "monitoring"}}},
            {"namespaceSelector": {"matchLabels": {"metrics": "enabled"}}},
        ]


def test_the_cluster_domain():
    assert (
        "--cluster-domain=k8s.example"
        in container(render(clusterDomain="k8s.example"), HOME, "sutler")["args"]
    )


def test_roles_without_aggregation():
    assert "aggregate-to" in str(render())
    assert "aggregate-to" not in str(render(rbac={"aggregate": False}))


def test_pod_settings():
    extra = {"extraArgs": ["--log-level=debug"]}
    objects = render(runAsUser=None, image={"pullSecrets": ["registry"]}, operator=extra, proxy=extra)
    for name in ("sutler", "sutler-s3-proxy"):
        assert "runAsUser" not in pod(objects, name)["securityContext"]
        assert pod(objects, name)["imagePullSecrets"] == [{"name": "registry"}]
        assert container(objects, HOME, name)["args"][-1] == "--log-level=debug"
    assert "--no-fixed-user-ids" in container(objects, HOME, "sutler")["args"]
    assert "--no-fixed-user-ids" not in container(render(), HOME, "sutler")["args"]
