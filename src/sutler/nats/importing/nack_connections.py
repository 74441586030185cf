"""A NatsConnection for each way in which NACK's resources reach NATS."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Self

from pydantic import ValidationError

from sutler.kube.manifests import Document
from sutler.kube.model import explain
from sutler.kube.resource import Json
from sutler.nats.api.connection import NatsConnection, NatsConnectionSpec
from sutler.nats.importing.draft import CannotImport, Draft

CONNECTION_FIELDS = ("account", "servers", "creds", "nkey", "tls", "tlsFirst", "jsDomain")

_UNSUPPORTED = {
    "nkey": "a bare nkey",
    "token": "a token from a Secret",
    "user": "a password from a Secret",
    "tls.cert": "a client certificate",
    "tls.clientCert": "a client certificate",
}


@dataclass(frozen=True)
class Source:
    """One of NACK's resources."""

    kind: str
    namespace: str | None
    name: str
    spec: Json
    origin: str

    @classmethod
    def of(cls, document: Document, namespace: str | None) -> Self:
        manifest = document.manifest
        metadata, spec = manifest["metadata"], manifest.get("spec")
        if not isinstance(spec, dict):
            raise CannotImport(f"{document.origin}: the {manifest['kind']} has no spec; add it")
        namespace = str(metadata.get("namespace") or "") or namespace
        return cls(manifest["kind"], namespace, metadata["name"], spec, document.origin)

    def __str__(self) -> str:
        return f"{self.kind} {self.name} ({self.origin})"

    def at(self, path: str) -> Any:
        value: Any = self.spec
        for name in path.split("."):
            value = value.get(name) if isinstance(value, dict) else None
        return value

    def text(self, path: str) -> str:
        value = self.at(path)
        if not value or not isinstance(value, str):
            raise CannotImport(f"{self}: spec.{path} is missing; add it, as text")
        return value


class Connections:
    """Adds the Accounts at once, and any other connection when a resource first needs it."""

    def __init__(self, draft: Draft, sources: Sequence[Source], fallback: str) -> None:
        self._draft, self._fallback = draft, fallback
        self._known: set[tuple[str | None, str]] = set()
        self._inline: dict[tuple[str | None, str], str] = {}
        for account in (source for source in sources if source.kind == "Account"):
            self._add(account, account.name, self._of_account(account))

    def of(self, source: Source) -> str:
        """The name of the NatsConnection that this resource is to use."""
        own = {name: source.spec[name] for name in CONNECTION_FIELDS if source.spec.get(name)}
        if "account" in own:
            name = source.text("account")
            if overrides := own.keys() - {"account"}:
                fields = ", ".join(sorted(overrides))
                self._draft.note(source, f"not carried over, since it uses its account's: {fields}")
            self._expect(source, name, f"create it, or import the Account {name} too")
            return name
        if not own:
            self._expect(
                source, self._fallback, "create it, with the servers and creds that NACK is run with"
            )
            return self._fallback
        alike = source.namespace, repr(own)
        if alike not in self._inline:
            name = self._inline[alike] = f"{source.kind.lower()}-{source.name}"
            self._add(source, name, self._of_resource(source, name))
        return self._inline[alike]

    def _of_account(self, account: Source) -> Json:
        spec: Json = {}
        if account.at("creds"):
            spec["credentials"] = self._entry(account, "creds", "file", "user.creds")
        if account.at("tls"):
            spec["tls"] = {"ca": self._entry(account, "tls", "ca", "ca.crt")} if account.at("tls.ca") else {}
        return spec

    def _entry(self, account: Source, block: str, field: str, default_key: str) -> Json:
        name, key = account.at(f"{block}.secret.name"), account.at(f"{block}.{field}")
        if not name:
            name = f"{account.name}-login"
            self._draft.note(account, f"{block}.secret.name is missing; create the Secret {name} for it")
        if not key:
            fix = f"check that Secret {name} has the key {default_key}, or name another in the NatsConnection"
            self._draft.note(account, f"{block}.{field} is missing; {fix}")
        return {"secretKeyRef": {"name": name} | ({"key": key} if key else {})}

    def _of_resource(self, source: Source, name: str) -> Json:
        """Such a resource names files in NACK's pod, which must become a Secret."""
        spec: Json = {}
        secret = {"secretKeyRef": {"name": f"{name}-login"}}
        if path := source.at("creds"):
            spec["credentials"] = secret
            self._draft.note(f"Secret {name}-login", f"put the file {path} in its key user.creds")
        if source.at("tls.rootCas"):
            spec["tls"] = {"ca": secret}
            self._draft.note(f"Secret {name}-login", "put the files of tls.rootCas in its key ca.crt")
        return spec

    def _add(self, source: Source, name: str, spec: Json) -> None:
        if lacking := dict.fromkeys(what for path, what in _UNSUPPORTED.items() if source.at(path)):
            fix = f"give NatsConnection {name} a user that needs none of that"
            self._draft.note(source, f"Sutler cannot connect with {' or '.join(lacking)}; {fix}")
        if not source.at("servers"):
            self._expect(source, name, f"create it: {source} names no servers")
            return
        spec = {"servers": source.at("servers"), **spec}
        if source.at("tlsFirst"):
            spec["tls"] = spec.get("tls", {}) | {"handshakeFirst": True}
        try:
            NatsConnectionSpec.model_validate(spec)
        except ValidationError as error:
            raise CannotImport(f"{source}: {explain(error)}") from None
        self._known.add((source.namespace, name))
        self._draft.add(NatsConnection, name, spec, source.namespace)

    def _expect(self, source: Source, name: str, advice: str) -> None:
        if (source.namespace, name) not in self._known:
            self._known.add((source.namespace, name))
            where = f" in {source.namespace}" if source.namespace else ""
            self._draft.note(f"NatsConnection {name}{where}", advice)
