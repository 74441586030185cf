"""The examples' tokens, used through qdrant-client on a server that has the config which Sutler wrote."""

import time
from functools import partial

import jwt
import pytest

from sutler.qdrant.protocol import points, tokens
from tests.qdrant import servers
from tests.qdrant.objects import CLUSTER, KEY, access_key
from tests.qdrant.servers import create, put, status_of
from tests.support import eventually
from tests.support.commands import sutler
from tests.support.paths import EXAMPLES

pytestmark = pytest.mark.filterwarnings("ignore:.*insecure connection")


@pytest.fixture(scope="module")
def operator_args():
    return ["--controllers=qdrant"]


@pytest.fixture(scope="module")
def kube(module_kube, operator):
    module_kube.apply(*sorted((EXAMPLES / "qdrant").glob("*.yaml")))
    module_kube.patch(CLUSTER, "vectors", {"spec": {"cluster": {"enabled": False}}})
    module_kube.wait(CLUSTER, "vectors", "Progressing")
    return module_kube


@pytest.fixture(scope="module")
def url(kube, module_processes):
    url = servers.Local(module_processes, kube, "vectors").url
    eventually(lambda: kube.get(KEY, "recommender")["status"]["tokenIds"])
    return url


@pytest.fixture(scope="module")
def api_key(kube):
    return kube.secret("qdrant-vectors-generated-keys")["api-key"]


@pytest.fixture(scope="module", autouse=True)
def admin(url, api_key):
    admin = servers.client(url, api_key)
    for name in ("products", "clicks", "grants"):
        create(admin, name)
    return admin


def test_each_token_has_its_rights_and_no_more(kube, url):
    def rights(name, collection):
        qdrant = servers.client(url, kube.secret(name)["token"])
        calls = {
            "read": partial(qdrant.count, collection),
            "write": partial(put, qdrant, collection),
            "extras": partial(qdrant.collection_cluster_info, collection),
            "manage": partial(create, qdrant, f"made-by-{name}"),
        }
        answers = {right: status_of(call) for right, call in calls.items()}
        assert set(answers.values()) <= {200, 403}
        return " ".join(right for right, status in answers.items() if status == 200)

    key = partial(access_key, clusterRef={"name": "vectors"})
    kube.apply(
        key("all"), key("boss", access="m"), key("points", collections=[{"name": "clicks", "access": "prw"}])
    )
    assert rights("recommender", "products") == "read extras"
    assert rights("recommender", "clicks") == "read write extras"
    assert rights("recommender", "grants") == ""
    assert rights("points", "clicks") == "read write"
    assert rights("all", "grants") == "read extras"
    assert rights("boss", "clicks") == "read write extras manage"
    assert rights("recommender", points.COLLECTION) == ""
    assert rights("all", points.COLLECTION) == "read extras"


def test_deleting_the_point_revokes_the_token_and_check_sees_it(kube, url, admin):
    def check():
        arguments = ("check", "qak/analyst", "-n", kube.namespace, "--address", url)
        return sutler(*arguments, env=kube.environment(), check=False)

    analyst = servers.client(url, kube.secret("analyst")["token"])
    put(admin, "grants", 7, holder="analyst")
    assert status_of(analyst.count, "products") == 200
    assert "accepts the token" in check().stdout
    admin.delete("grants", [7])
    assert status_of(analyst.count, "products") == 401
    failed = check()
    assert failed.returncode and "401" in failed.stdout + failed.stderr


def test_rotate_follows_the_old_token_to_its_end(kube, url):
    def rotate(name):
        old = kube.secret(name)["token"]
        said = sutler(
            "rotate", f"qak/{name}", "--revoke-now", "-n", kube.namespace, env=kube.environment()
        ).stdout
        both = (old, kube.secret(name)["token"])
        return said, [status_of(servers.client(url, each).count, "products") for each in both]

    said, answers = rotate("recommender")
    assert ("is revoked" in said, answers) == (True, [401, 200])
    kube.apply(
        access_key("plain", {"sutler.dev/revocable": "false"}, clusterRef={"name": "vectors"}, ttl="1h")
    )
    kube.wait(KEY, "plain")
    said, answers = rotate("plain")
    assert ("cannot revoke" in said, answers) == (True, [200, 200])


def test_the_server_enforces_what_sutler_assumes(url, api_key):
    def answer(token):
        return status_of(servers.client(url, token).get_collections)

    grant, key = tokens.Grant("r"), api_key.encode()
    assert answer(None) == 401
    assert answer(tokens.sign(tokens.Grant("r", value_exists=("absent", [("a", 1)])), key)) == 403
    assert servers.client(url, api_key).delete_collection("absent") is False
    assert answer(tokens.sign(grant, b"another key")) == 403
    assert answer(tokens.sign(grant, key, int(time.time()) - 40)) == 403
    assert answer(tokens.sign(tokens.Grant("r", value_exists=("grants", [("a", 1.5)])), key)) == 401
    assert create(servers.client(url, jwt.encode({}, api_key)), "made-with-no-access-claim")
