"""Reads a kubeconfig that somebody else wrote. It can make Sutler run no program and read no file."""

import base64
import re
import ssl
import tempfile

import yaml
from yarl import URL

from sutler.kube.access import Login
from sutler.kube.resource import Json
from sutler.net.tls import client_context

MAX_BYTES = 256 * 1024
MAX_DEPTH = 32

_ALLOWED = {
    "cluster": {
        *("server", "certificate-authority-data", "tls-server-name", "proxy-url"),
        *("disable-compression", "extensions"),
    },
    "user": {"token", "client-certificate-data", "client-key-data", "extensions"},
}
_INLINE = "would read a file; embed it, as `kubectl config view --flatten --minify` does"
_WHY_NOT = {
    **dict.fromkeys(("exec", "auth-provider"), "would run a program; use a token or a client certificate"),
    **dict.fromkeys(("certificate-authority", "client-certificate", "client-key"), _INLINE),
    "tokenFile": "would read a file; use token",
    "insecure-skip-tls-verify": "would send passwords to any server; use certificate-authority-data",
}


class KubeconfigError(Exception):
    """Quotes no value, which may be secret."""


def parse(content: bytes) -> Login:
    """Returns the login of the current context, or of the only one."""
    cluster, user = _entries(content)
    for kind, entry in (("cluster", cluster), ("user", user)):
        for field in entry:
            if entry[field] and field not in _ALLOWED[kind]:
                why = _WHY_NOT.get(field, "is not supported; remove it")
                raise KubeconfigError(f"the {kind}'s {str(field)[:40]} {why}")
    token = str(_text(user, "token") or "")
    if not re.fullmatch("[!-~]*", token):
        raise KubeconfigError("the token has a space or a line break inside; write it on one line")
    if not token and not user.get("client-certificate-data"):
        raise KubeconfigError("the user has no login; give it a token or a client certificate")
    return Login(
        _url(cluster, "server", "https"),
        _tls(cluster, user),
        f"Bearer {token}" if token else None,
        tls_server_name=_text(cluster, "tls-server-name"),
        proxy=_url(cluster, "proxy-url", "https", "http") if cluster.get("proxy-url") else None,
    )


def _entries(content: bytes) -> tuple[Json, Json]:
    if len(content) > MAX_BYTES:
        raise KubeconfigError(f"it is over {MAX_BYTES // 1024} KiB; keep one context, with `--minify`")
    try:
        _check_shape(content)
        documents = list(filter(None, yaml.load_all(content, yaml.CSafeLoader)))
    except (yaml.YAMLError, ValueError):
        raise KubeconfigError("it is not valid YAML; check it with `kubectl config view`") from None
    try:
        [config] = documents
        if current := config.get("current-context"):
            context = _named(config, "context", current)
        else:
            [context] = [each["context"] for each in config["contexts"]]
        return _named(config, "cluster", context["cluster"]), _named(config, "user", context["user"])
    except (AttributeError, LookupError, TypeError, ValueError):
        raise KubeconfigError("it needs a current-context, with that context's cluster and user") from None


def _check_shape(content: bytes) -> None:
    """Without aliases and deep nesting, the work of loading it is bounded by its size."""
    depth = 0
    for event in yaml.parse(content, yaml.CSafeLoader):
        depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
        if isinstance(event, yaml.AliasEvent):
            raise KubeconfigError("it has a YAML alias; write the value out")
        if depth > MAX_DEPTH:
            raise KubeconfigError(f"it is nested over {MAX_DEPTH} levels deep; keep only the login")


def _named(config: Json, kind: str, name: object) -> Json:
    [found] = [each[kind] for each in config[f"{kind}s"] if each["name"] == name]
    return dict(found)


def _text(entry: Json, field: str) -> str | None:
    value = entry.get(field) or ""
    if not isinstance(value, str):
        raise KubeconfigError(f"{field} must be text")
    return value.strip() or None


def _url(cluster: Json, field: str, *schemes: str) -> str:
    text = _text(cluster, field) or ""
    try:
        url = URL(text)
    except ValueError:
        url = URL()
    if url.scheme not in schemes or not url.host or url.user or url.password or url.query_string:
        # Errors quote the address, to readers who may not see the kubeconfig.
        raise KubeconfigError(f"{field} must be an address such as {schemes[0]}://HOST:PORT, with no login")
    return str(url).rstrip("/")


def _tls(cluster: Json, user: Json) -> ssl.SSLContext:
    fields = ((cluster, "certificate-authority"), (user, "client-certificate"), (user, "client-key"))
    encoded = [_text(entry, f"{field}-data") or "" for entry, field in fields]
    try:
        authority, certificate, key = map(base64.b64decode, encoded)
        context = client_context(authority.decode(errors="replace") or None)
        if certificate:
            with tempfile.NamedTemporaryFile() as file:  # OpenSSL takes a key only from a file
                file.write(certificate + b"\n" + key)
                file.flush()
                context.load_cert_chain(file.name, password=lambda: b"")
    except (ValueError, ssl.SSLError):
        raise KubeconfigError("a certificate or key is unreadable; each must be PEM, in base64") from None
    return context
