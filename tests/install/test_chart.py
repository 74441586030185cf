"""What the chart and `sutler manifests` ask for, as a real API server judges it."""

import pytest

from sutler import catalog, install
from sutler.cli import manifests
from sutler.errors import UserError
from sutler.kube.crd import crd
from sutler.runtime.rbac import policy_rules
from sutler.sandbox.client import documents
from sutler.sandbox.errors import SandboxError
from tests.install import prometheus_operator
from tests.install.chart import applied, by_key, container, render
from tests.install.manual import Shell, commands, empty_cluster
from tests.support import eventually

pytestmark = pytest.mark.servers  # Helm has to be fetched

RESTRICTED = {"pod-security.kubernetes.io/enforce": "restricted"}
SECRETS = ("", "secrets")
TOKENS = ("", "serviceaccounts/token")
NEVER_PRUNED = {
    "helm.sh/resource-policy": "keep",
    "kustomize.toolkit.fluxcd.io/prune": "disabled",
    "argocd.argoproj.io/sync-options": "Prune=false,Delete=false",
}


def of_kind(objects, kind):
    return {name: obj for (found, _, name), obj in objects.items() if found == kind}


def only(*services):
    return {name: {"enabled": name in services} for name in catalog.SERVICES}


def asker(kube, account):
    def may(verb, what, namespace="", name=""):
        resource, _, subresource = what[1].partition("/")
        attributes = {"verb": verb, "group": what[0], "resource": resource, "subresource": subresource}
        attributes |= {"namespace": namespace, "name": name}
        user = f"system:serviceaccount:{kube.namespace}:{account}"
        review = {"spec": {"user": user, "resourceAttributes": attributes}}
        return kube.request("POST", "/apis/authorization.k8s.io/v1/subjectaccessreviews", review)["status"][
            "allowed"
        ]

    return may


def has_its_rights(may, services, home, namespace):
    for right in catalog.rbac(catalog.select(services)):
        (rule,) = policy_rules([right])
        where = home if right.own_namespace else namespace if right.namespaced else ""
        what = (*rule["apiGroups"], *rule["resources"])
        assert may(rule["verbs"][-1], what, where, *right.names), rule
    return True


def test_the_default_install(new_namespace):
    home, team, s3 = new_namespace(RESTRICTED), new_namespace().namespace, new_namespace().namespace
    instances = [{"namespace": team, "name": "bao"}]
    values = {"s3": {"secretsNamespace": s3}, "barbican": {"openBaoInstances": instances}}
    objects = render(home.namespace, crds={}, **values)

    crds = of_kind(objects, "CustomResourceDefinition").values()
    by_kind = {obj["spec"]["names"]["kind"]: obj["spec"] for obj in crds}
    assert by_kind == {kind.resource.kind: crd(kind)["spec"] for kind in catalog.kinds()}
    for obj in (*crds, objects["Namespace", "", s3]):
        assert obj["metadata"]["annotations"] == NEVER_PRUNED
    workloads = {"sutler", "sutler-s3-proxy"}
    assert all(set(of_kind(objects, kind)) == workloads for kind in ("Deployment", "PodDisruptionBudget"))
    admitted = {
        name: {rule["ports"][0]["port"] for rule in policy["spec"]["ingress"]}
        for name, policy in of_kind(objects, "NetworkPolicy").items()
    }
    assert admitted == {"sutler": {"metrics", "webhook"}, "sutler-s3-proxy": {"metrics", "s3"}}

    with applied(home, objects):
        home.apply(objects["ValidatingWebhookConfiguration", "", "sutler"], dry_run=True)
        for name, deployment in of_kind(objects, "Deployment").items():
            pod = {"apiVersion": "v1", "kind": "Pod", "metadata": {"name": name}}
            home.create(pod | {"spec": deployment["spec"]["template"]["spec"]}, dry_run=True)

        operator, proxy = asker(home, "sutler"), asker(home, "sutler-s3-proxy")
        eventually(lambda: has_its_rights(operator, "all", home.namespace, ""))
        eventually(lambda: operator("create", TOKENS, team, "bao-provisioner"))
        assert not operator("create", TOKENS, team, "default")
        assert not operator("create", TOKENS, home.namespace, "bao-provisioner")
        eventually(lambda: proxy("watch", SECRETS, s3))
        assert not proxy("update", SECRETS, s3)
        assert not any(proxy("get", SECRETS, elsewhere) for elsewhere in (home.namespace, team))
        tenants_cannot_escalate(home)


def test_the_sandbox_gives_people_the_chart_s_roles_and_none_of_the_operator_s(kube):
    roles, charted = by_key(install.roles_for_people()), render()
    bound = {binding["roleRef"]["name"] for binding in charted.values() if "roleRef" in binding}
    unbound = {name: role for name, role in of_kind(charted, "ClusterRole").items() if name not in bound}
    assert of_kind(roles, "ClusterRole") == unbound
    with applied(kube, roles):
        tenants_cannot_escalate(kube)


def tenants_cannot_escalate(kube):
    """Even where the roles are bound cluster-wide."""
    levels = ("view", "edit", "admin")
    for level in levels:
        binding = ("clusterrolebinding", f"{kube.namespace}-{level}", f"--clusterrole={level}")
        kube.kubectl("create", *binding, f"--serviceaccount={kube.namespace}:{level}")
    view, edit, admin = (asker(kube, level) for level in levels)
    what = {kind.resource.kind: (kind.resource.group, kind.resource.plural) for kind in catalog.kinds()}
    eventually(lambda: all(may("list", what["NatsStream"]) for may in (view, edit, admin)))
    eventually(lambda: admin("create", what["NatsStream"]) and admin("create", what["NatsReferenceGrant"]))
    assert edit("create", what["NatsStream"])
    assert not edit("create", what["NatsReferenceGrant"])
    for kind in catalog.kinds():
        group, plural = what[kind.resource.kind]
        assert not view("create", (group, plural))
        assert not admin("update", (group, f"{plural}/status"))
        assert kind.resource.namespaced or not admin("get", (group, plural))
    for controller in catalog.CONTROLLERS:
        if controller.kind in catalog.kinds() and admin("create", what[controller.kind.resource.kind]):
            # Whatever the operator would create for a tenant, the tenant could have created.
            for rule in policy_rules(controller.rbac):
                made = (*rule["apiGroups"], *rule["resources"])
                assert "create" not in rule["verbs"] or edit("create", made), (controller.name(), made)


def test_separate_deployments_confined_to_namespaces(new_namespace):
    home, team, s3, other = (new_namespace() for _ in range(4))
    values = {"watchNamespaces": [team.namespace], "s3": {"secretsNamespace": s3.namespace}}
    objects = render(home.namespace, separateDeployments=True, **values)
    with applied(home, objects):
        for service in catalog.SERVICES:
            flags = container(objects, home.namespace, f"sutler-{service}")["args"]
            assert {f"--controllers={service}", f"--lease-name=sutler-{service}"} <= set(flags)
            may = asker(home, f"sutler-{service}")
            eventually(lambda: has_its_rights(may, service, home.namespace, team.namespace))  # noqa: B023
            assert not may("get", SECRETS, other.namespace)
            assert service == "s3" or not may("get", SECRETS, s3.namespace)
            assert may("list", ("jetstream.nats.mikluko.io", "natsstreams"), team.namespace) == (
                service == "nats"
            )
    assert objects["Service", home.namespace, "sutler-webhook"]["spec"]["selector"].items() <= (
        objects["Deployment", home.namespace, "sutler-barbican"]["spec"]["template"]["metadata"][
            "labels"
        ].items()
    )


def test_without_the_webhook_the_operator_cannot_rewrite_its_registration(kube):
    may, registrations = (
        asker(kube, "sutler"),
        ("admissionregistration.k8s.io", "validatingwebhookconfigurations"),
    )
    for enabled in (True, False):
        with applied(kube, render(kube.namespace, webhook={"enabled": enabled}, s3={"enabled": False})):
            eventually(lambda: may("get", ("scheduling.k8s.io", "priorityclasses")))
            eventually(lambda enabled=enabled: may("update", registrations, name="sutler") == enabled)


@pytest.mark.slow
def test_helm_takes_over_crds_adds_monitoring_and_keeps_the_crds_of_a_service_that_is_switched_off(processes):
    with empty_cluster(processes.directory / "cluster") as plane:
        shell, home = Shell(plane.kube, processes.directory), plane.kube.in_namespace("sutler-system")
        shell.run("sutler crds | kubectl apply --server-side -f -")
        helm = "helm install sutler charts/sutler -n sutler-system --create-namespace"
        shell.run(f"{helm} --take-ownership --force-conflicts")

        plane.install_crds(prometheus_operator.crds())
        shell.run(*commands("monitoring.md", "Monitoring"))
        assert all(home.find(kind, "sutler") for kind in ("ServiceMonitor", "PrometheusRule"))
        assert home.find("ConfigMap", "sutler-dashboard")

        shell.run("helm upgrade sutler charts/sutler -n sutler-system --reuse-values --set s3.enabled=false")
        assert not home.find("ClusterRole", "sutler-s3")
        for kind, name in (
            ("Namespace", "sutler-s3"),
            ("CustomResourceDefinition", "bucketclaims.broker.stowage.io"),
        ):
            assert "deletionTimestamp" not in home.get(kind, name)["metadata"]


def test_a_service_that_is_off_asks_for_nothing():
    objects = render(crds={}, **only("nats"))
    assert len(of_kind(objects, "CustomResourceDefinition")) == len(catalog.kinds(catalog.select("nats")))
    for word in ("barbican", "qdrant", "bucketclaim", "sutler-s3", "webhook"):
        assert word not in str(objects).lower()


@pytest.mark.parametrize(
    ("values", "named"),
    [
        ({"operator": {"replicas": "two"}}, "/operator/replicas"),
        ({"proxy": {"replica": 3}}, "replica"),
        ({"proxy": {"resources": {"limits": {"memory": "1GB"}}}}, "/proxy/resources/limits/memory"),
        ({"operator": {"extraEnv": [{"HTTPS_PROXY": "x"}]}}, "/operator/extraEnv/0"),
        ({"qdrnat": {"enabled": False}}, "qdrnat"),
        ({"image": {"repository": "registry.example.com/sutler:1"}}, "/image/repository"),
        ({"watchNamespaces": "a,b"}, "/watchNamespaces"),
        ({"barbican": {"openBaoInstances": [{"namespace": "a", "name": "*"}]}}, "/openBaoInstances/0/name"),
        ({"s3": {"secretsNamespace": "sutler-system"}}, "s3.secretsNamespace"),
        (only(), "nats.enabled"),
    ],
)
def test_invalid_values_are_named(values, named):
    with pytest.raises(SandboxError, match=named):
        render(**values)


def test_sutler_manifests_prints_what_the_chart_would_install(capsys):
    manifests.command(namespace="1234", image="registry.example.com/sutler:7")
    home, *printed = documents(capsys.readouterr().out)
    assert (home["kind"], home["metadata"]) == ("Namespace", {"name": "1234", "annotations": NEVER_PRUNED})
    charted = render("1234", crds={}, image={"repository": "registry.example.com/sutler", "tag": "7"})
    assert by_key(printed) == charted


def test_sutler_manifests_for_some_services_and_for_removal(capsys):
    manifests.command(services="workloads, nats", removable=True)
    printed = by_key(documents(capsys.readouterr().out))
    assert printed.keys() == render(**only("nats", "workloads")).keys()
    assert "--controllers=nats,workloads" in container(printed, "sutler-system", "sutler")["args"]
    manifests.command(removable=True)
    assert "kind: Namespace" not in capsys.readouterr().out


@pytest.mark.parametrize(
    "flag",
    [{"services": "nats,s4"}, {"namespace": "Ops"}, {"s3_namespace": "sutler-system"}, {"image": "a b"}],
)
def test_sutler_manifests_names_a_bad_flag(flag):
    with pytest.raises(UserError, match=f"^--{next(iter(flag)).replace('_', '-')}: "):
        manifests.command(**flag)
