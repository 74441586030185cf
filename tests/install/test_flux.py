"""What Flux's own library does to Sutler's objects. test_flux_layout.py runs the example, on pods."""

import pytest

from sutler import catalog
from sutler.sandbox.client import documents
from sutler.sandbox.errors import SandboxError
from sutler.sandbox.operator import Operator
from tests.install.flux import Kustomization, having
from tests.install.manual import Shell, commands, empty_cluster
from tests.support import EXAMPLES
from tests.support.commands import sutler
from tests.support.realm import manifest, user

pytestmark = [pytest.mark.scheduled, pytest.mark.timeout(1800)]  # the first test builds Flux's library

KINDS = {kind.resource.kind: kind for kind in catalog.kinds()}


def install(*flags):
    return list(documents(sutler("manifests", *flags).stdout))


def placed(obj, namespace, **metadata):
    scope = {"namespace": namespace} if KINDS[obj["kind"]].resource.namespaced else {}
    return obj | {"metadata": obj["metadata"] | scope | metadata}


def test_dropping_a_service_or_the_whole_install_prunes_nothing_that_holds_data(processes):
    with empty_cluster(processes.directory / "cluster") as plane:
        flux, everything = Kustomization(plane.kube, "sutler"), install()
        created = having("created", flux.sync(everything))
        assert len(created) == len(everything)
        assert having("unchanged", flux.sync(everything)) == created

        without_s3 = flux.sync(install("--services=nats,qdrant,barbican,workloads"))
        assert "Deployment/sutler-system/sutler-s3-proxy" in having("deleted", without_s3)
        assert having("skipped", without_s3) == {
            "Namespace/sutler-s3",
            "CustomResourceDefinition/bucketaccesses.sutler.dev",
            "CustomResourceDefinition/bucketclaims.broker.stowage.io",
            "CustomResourceDefinition/s3backends.broker.stowage.io",
        }

        spared = having("skipped", without_s3) | having("skipped", flux.sync([]))
        assert spared == {name for name in created if name.startswith(("Namespace/", "CustomResource"))}
        assert plane.kube.list("Deployment", namespace="sutler-system") == []
        assert len(plane.kube.list("CustomResourceDefinition")) == len(KINDS)


def test_no_example_drifts_from_what_the_api_server_stores(kube):
    found = [obj for obj in documents(*sorted(EXAMPLES.rglob("*.yaml"))) if obj["kind"] in KINDS]
    assert {obj["kind"] for obj in found} >= KINDS.keys() - {"NatsAccountTrust"}
    examples = [placed(obj, kube.namespace, name=f"example-{number}") for number, obj in enumerate(found)]
    flux = Kustomization(kube, "examples")
    created = having("created", flux.sync(examples))
    assert len(created) == len(examples)
    assert having("unchanged", flux.sync(examples)) == created
    assert having("deleted", flux.sync([])) == created


def test_kstatus_waits_until_sutler_has_judged_the_current_spec(plane, kube, processes, nats_servers):
    def sync(*servers):
        flux.sync([placed(manifest("NatsConnection", "shop", servers=list(servers)), kube.namespace)])

    flux, url = Kustomization(kube, "shop"), nats_servers().url
    sync(url)
    with pytest.raises(SandboxError, match=r"timeout waiting for.*shop status: 'InProgress'"):
        flux.wait(2)

    flags = ["--controllers=nats-connection", f"--watch-namespaces={kube.namespace}"]
    operator = Operator(plane, processes, flags)
    operator.start()
    flux.wait(60)

    operator.stop()
    sync(url, url)
    with pytest.raises(SandboxError, match=r"timeout waiting for.*shop status: 'InProgress'"):
        flux.wait(2)


def test_an_annotation_lasts_only_in_the_manifest_or_as_the_guide_adds_it(plane, processes):
    shop = plane.kube.ensure_namespace("shop")
    flux, users = Kustomization(shop, "shop"), [placed(user("checkout", "shop", {"in": "git"}), "shop")]
    flux.sync(users)
    shop.kubectl("annotate", "natsuser/checkout", "sutler.dev/rotate-every=30d")
    Shell(shop, processes.directory).run(*commands("gitops.md", "Annotations go in the manifest"))
    flux.sync(users)
    annotations = shop.get("NatsUser", "checkout")["metadata"]["annotations"]
    assert annotations == {"in": "git", "sutler.dev/suspend": "true"}
    flux.sync([])
