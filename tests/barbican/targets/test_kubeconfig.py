"""Which kubeconfig Secrets a Barbican may use."""

import pytest
import yaml

from sutler.barbican.targets.clusters import KUBECONFIG_LABEL, refusal
from sutler.barbican.targets.kubeconfig import MAX_BYTES, KubeconfigError, parse
from sutler.runtime.secrets import Secret

SERVER, TOKEN = "https://target.test:6443", "the-secret-token"


def kubeconfig(cluster=None, user=None, current="a"):
    config = {
        "current-context": current,
        "contexts": [{"name": "a", "context": {"cluster": "a", "user": "a"}}],
        "clusters": [{"name": "a", "cluster": {"server": SERVER, **(cluster or {})}}],
        "users": [{"name": "a", "user": {"token": TOKEN, **(user or {})}}],
    }
    return yaml.safe_dump(config).encode()


@pytest.mark.parametrize(
    "content",
    [
        kubeconfig(current=""),
        kubeconfig({"server": f"{SERVER}/", "insecure-skip-tls-verify": False}, {"token": f"{TOKEN}\n"}),
        b"\xef\xbb\xbf---\r\n" + kubeconfig().replace(b"\n", b"\r\n") + b"---\r\n",
        kubeconfig().decode().encode("utf-16"),
    ],
    ids=["one context", "stray endings", "BOM, CRLF and empty documents", "UTF-16"],
)
def test_a_kubeconfig_as_people_save_it_is_read(content):
    login = parse(content)
    assert (login.server, login.authorization) == (SERVER, f"Bearer {TOKEN}")


REFUSED = [
    (kubeconfig(user={"exec": {"command": "true"}}), "exec would run a program"),
    (kubeconfig(user={"auth-provider": {"name": "oidc"}}), "auth-provider would run a program"),
    (kubeconfig(user={"tokenFile": "token"}), "tokenFile would read a file"),
    (kubeconfig(user={"client-key": "key"}), "client-key would read a file"),
    (kubeconfig(user={"client-certificate": "crt"}), "client-certificate would read a file"),
    (kubeconfig({"certificate-authority": "ca"}), "certificate-authority would read a file"),
    (kubeconfig({"insecure-skip-tls-verify": True}), "to any server"),
    (kubeconfig(user={"as": "admin"}), "as is not supported"),
    (kubeconfig(user={"token": ""}), "has no login"),
    (kubeconfig(user={"token": f"{TOKEN}\nX: y"}), "on one line"),
    (kubeconfig(user={"token": [TOKEN]}), "token must be text"),
    (kubeconfig({"server": "http://target.test"}), "server must be an address"),
    (kubeconfig({"proxy-url": f"http://a:{TOKEN}@proxy.test"}), "proxy-url .* with no login"),
    (kubeconfig({"certificate-authority-data": "bm8="}), "unreadable"),
    (kubeconfig(user={"client-certificate-data": "bm8="}), "must be PEM"),
    (kubeconfig(current="b"), "needs a current-context"),
    (b"text", "that context's cluster"),
    (f"token: '{TOKEN}".encode(), "not valid YAML"),
    (b"a: 2026-13-45", "check it with"),
    (b"a: &a [1]\nb: *a", "alias"),
    (b"[" * 40 + b"]" * 40, "nested"),
    (b"[" * 100_000, "nested|not valid YAML"),
    (b"#" * (MAX_BYTES + 1), "over 256 KiB"),
]


@pytest.mark.parametrize(("content", "complaint"), REFUSED, ids=[complaint for _, complaint in REFUSED])
def test_a_bad_kubeconfig_is_refused_without_quoting_it(content, complaint):
    with pytest.raises(KubeconfigError, match=complaint) as error:
        parse(content)
    assert TOKEN not in str(error.value)


@pytest.mark.parametrize(
    ("label", "namespaces", "complaint"),
    [
        ("true", b"keys", None),
        ("true", b"\xef\xbb\xbfkeys\r\nother\r\n", None),
        ("true", b"other, keys", None),
        ("true", b"*", None),
        ("true", b"", "does not list keys"),
        ("true", b"keys-2,monkeys", "does not list keys"),
        ("false", b"keys", "lacks the label"),
    ],
)
def test_a_cluster_is_only_for_the_namespaces_that_it_lists(label, namespaces, complaint):
    secret = Secret({"labels": {KUBECONFIG_LABEL: label}}, {"kubeconfig": b"a", "namespaces": namespaces})
    found = refusal(secret, "keys")
    assert complaint in found if complaint else found is None
