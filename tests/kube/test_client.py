import sys

import pytest
import yaml

from sutler.kube.access import find_access, in_cluster
from sutler.kube.builtin import CONFIG_MAPS
from sutler.kube.client import KubeClient
from sutler.kube.errors import ApiError, Conflict
from sutler.kube.resource import Key

WHO_AM_I = "/apis/authentication.k8s.io/v1/selfsubjectreviews"


async def user_of(client):
    return (await client.request("POST", WHO_AM_I, {}))["status"]["userInfo"]["username"]


@pytest.fixture
def login(plane, kube):
    config = yaml.safe_load(plane.service_account_kubeconfig(kube.namespace, "app").read_text())
    return config, config["users"][0]["user"]["token"]


async def test_a_pod_rereads_its_token_when_refused(plane, kube, login, tmp_path):
    (tmp_path / "ca.crt").write_text(plane.authority.certificate)
    (tmp_path / "namespace").write_text(kube.namespace)
    (tmp_path / "token").write_text("expired")
    async with KubeClient(in_cluster(plane.url, tmp_path)) as client:
        with pytest.raises(ApiError, match="refused the credentials"):
            await user_of(client)
        (tmp_path / "token").write_text(login[1] + "\n")
        assert await user_of(client) == f"system:serviceaccount:{kube.namespace}:app"


async def test_an_exec_plugin_is_run_again_when_refused(kube, login, tmp_path):
    config, token = login
    version = "client.authentication.k8s.io/v1"
    (tmp_path / "token").write_text("expired")
    script = (
        f"import json; print(json.dumps({{'apiVersion': {version!r}, 'kind': 'ExecCredential', "
        f"'status': {{'token': open({str(tmp_path / 'token')!r}).read()}}}}))"
    )
    config["users"][0]["user"] = {
        "exec": {"apiVersion": version, "command": sys.executable, "args": ["-c", script]}
    }
    (tmp_path / "config").write_text(yaml.safe_dump(config))
    async with KubeClient(find_access(str(tmp_path / "config"))) as client:
        await client.access.login()
        (tmp_path / "token").write_text(token)
        assert await user_of(client) == f"system:serviceaccount:{kube.namespace}:app"


async def test_apply_removes_only_its_own_fields(proxy, kube):
    metadata = {"name": "c", "namespace": kube.namespace}
    async with KubeClient(proxy.access) as client:
        await client.apply(CONFIG_MAPS, {"metadata": metadata, "data": {"kept": "1", "dropped": "1"}})
        kube.patch("ConfigMap", "c", {"data": {"theirs": "1"}})
        applied = await client.apply(CONFIG_MAPS, {"metadata": metadata, "data": {"kept": "2"}})
    assert applied["data"] == {"kept": "2", "theirs": "1"}


async def test_a_write_is_repeated_after_429_but_not_after_500(proxy, kube):
    codes = [429, 429, None, 500]
    proxy.refuse = lambda call: codes.pop(0)
    manifest = {"metadata": {"name": "c", "namespace": kube.namespace}}
    async with KubeClient(proxy.access) as client:
        await client.create(CONFIG_MAPS, manifest)
        with pytest.raises(ApiError, match="injected 500"):
            await client.create(CONFIG_MAPS, manifest)
    assert len(proxy.calls) == 4


async def test_delete_spares_a_successor(proxy, kube):
    kube.apply({"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": "c"}})
    async with KubeClient(proxy.access) as client:
        with pytest.raises(Conflict):
            await client.delete(CONFIG_MAPS, Key(kube.namespace, "c"), uid="of-an-earlier-one")
        with pytest.raises(Conflict):
            await client.delete(CONFIG_MAPS, Key(kube.namespace, "c"), version="1")
    assert kube.find("ConfigMap", "c")


def test_a_name_stays_one_path_segment():
    assert CONFIG_MAPS.path("a", "../secrets/b?x") == "/api/v1/namespaces/a/configmaps/..%2Fsecrets%2Fb%3Fx"
    with pytest.raises(ValueError, match="cannot be the name"):
        CONFIG_MAPS.path("a", "..")
