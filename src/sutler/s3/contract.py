"""The Secrets between the operator and the proxy, and those that applications get.

Each class here both writes and reads its Secret, so the two processes agree on the format.
The proxy needs nothing else from Kubernetes: it follows the Secrets that match SELECTOR in one namespace.
"""

import hashlib
import math
import re
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import Literal, Self, TypeVar

import msgspec

from sutler.kube.model import format_time
from sutler.runtime.ownership import Mark
from sutler.runtime.secrets import Secret
from sutler.s3.protocol import cors
from sutler.s3.protocol.endpoint import Endpoint
from sutler.s3.protocol.grants import Grant

NAMESPACE = "sutler-s3"
"""The default namespace for the proxy's Secrets."""

ROLE = "broker.stowage.io/role"
CLAIM_NAMESPACE = "broker.stowage.io/claim-namespace"
CLAIM_NAME = "broker.stowage.io/claim-name"
CLAIM_UID = "broker.stowage.io/claim-uid"
ACCESS_KEY_ID = "broker.stowage.io/access-key-id"
BACKEND = "broker.stowage.io/backend"
BUCKET = "broker.stowage.io/bucket"
GENERATION = "broker.stowage.io/rotation-generation"
EXPIRES_AT = "broker.stowage.io/expires-at"
ACCESS_NAMESPACE = "sutler.dev/access-namespace"
ACCESS_NAME = "sutler.dev/access-name"
"""The Secrets of a BucketAccess have these in place of a claim's labels, so that no claim takes them over."""

CREDENTIAL_ROLE = "virtual-credential"
RESTRICTED_ROLE = "restricted-credential"
"""A key with grants. Release 0.1.0 would ignore their limits, and does not select this role."""
CORS_ROLE = "cors-rules"
BINDING_ROLE = "anonymous-binding"
BACKEND_ROLE = "backend"
CLEANUP_ROLE = "backend-cleanup"
"""A copy of a backend's settings that outlives it, for claims that have yet to delete their buckets."""
CONSUMER_ROLE = "consumer-secret"
RECORD_ROLE = "bucket-record"
ORPHAN_ROLE = "orphaned-credential"
"""A key whose resource is gone, or that has no grant left. The proxy does not see it."""
QUOTA_ROLE = "quota"
"""On the Leases in which the proxy's workers count a bucket's usage."""
KEY_ROLES = (CREDENTIAL_ROLE, RESTRICTED_ROLE, ORPHAN_ROLE)
ACCESS_ROLES = (*KEY_ROLES, BINDING_ROLE, CORS_ROLE)
"""The Secrets that give, or gave, access to a bucket."""
SELECTOR = f"{ROLE} in ({CREDENTIAL_ROLE},{RESTRICTED_ROLE},{BINDING_ROLE},{CORS_ROLE},{BACKEND_ROLE})"

_KEY_ID = re.compile("[A-Za-z0-9]{1,63}")

T = TypeVar("T")


class Unusable(ValueError):
    """The Secret is invalid, and grants nothing. The message names the bad key, and quotes no value."""


class Scope(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """An unknown field could be a restriction, so it makes the key unusable."""

    bucket: str
    backend: str = ""


@dataclass(frozen=True, slots=True)
class Credential:
    """A key pair that the proxy accepts."""

    access_key_id: str
    secret_access_key: str = field(repr=False)
    backend: str
    """The S3Backend that all its requests go to, unless it has grants."""
    scopes: tuple[Scope, ...]
    """Never empty."""
    claim_uid: str = ""
    soft_quota: int | None = None
    hard_quota: int | None = None
    expires_at: datetime | None = None
    namespace: str = ""
    resource: str = ""
    """Its owner, as `Kind/name`. This and `namespace` are read from metadata, and not written with `data`."""
    grants: tuple[Grant, ...] = ()
    """If there are any, the key may do nothing else."""

    @classmethod
    def restricted(cls, access_key_id: str, secret_access_key: str, grants: tuple[Grant, ...]) -> Self:
        scopes = tuple(dict.fromkeys(Scope(grant.bucket, grant.backend) for grant in grants))
        return cls(access_key_id, secret_access_key, grants[0].backend, scopes, grants=grants)

    @classmethod
    def read(cls, secret: Secret) -> Self:
        pair = _required(secret, "access_key_id"), _required(secret, "secret_access_key")
        expires_at, (namespace, resource) = expiry(secret.annotations.get(EXPIRES_AT)), _owner(secret)
        if "grants" in secret.data or secret.labels.get(ROLE) == RESTRICTED_ROLE:
            key = cls.restricted(*pair, _listed(secret, "grants", tuple[Grant, ...]))
            return replace(key, expires_at=expires_at, namespace=namespace, resource=resource)
        backend = _required(secret, "backend")
        return cls(
            *pair,
            backend,
            _scopes(secret, backend),
            _text(secret, "claim_uid"),
            _bytes(secret, "quota_soft_bytes"),
            _bytes(secret, "quota_hard_bytes"),
            expires_at,
            namespace,
            resource,
        )

    @property
    def role(self) -> str:
        return RESTRICTED_ROLE if self.grants else CREDENTIAL_ROLE

    def data(self) -> dict[str, str]:
        pair = {"access_key_id": self.access_key_id, "secret_access_key": self.secret_access_key}
        if self.grants:  # without `backend`, release 0.1.0 refuses the key even under another role
            return pair | {"grants": msgspec.json.encode(self.grants).decode()}
        quotas = {"quota_soft_bytes": self.soft_quota, "quota_hard_bytes": self.hard_quota}
        return {
            **pair,
            "bucket_name": self.scopes[0].bucket,
            "backend": self.backend,
            "claim_uid": self.claim_uid,
            "bucket_scopes": msgspec.json.encode(self.scopes).decode(),
        } | {name: str(limit) for name, limit in quotas.items() if limit}

    def annotations(self) -> dict[str, str]:
        return {EXPIRES_AT: format_time(self.expires_at)} if self.expires_at else {}


@dataclass(frozen=True, slots=True)
class Binding:
    """What requests without a key may do in a bucket."""

    bucket: str
    backend: str
    mode: Literal["None", "ReadOnly"] = "ReadOnly"
    per_address_rps: float = 0
    """0 uses the proxy's default."""
    claim_uid: str = ""

    @classmethod
    def read(cls, secret: Secret) -> Self:
        mode = _required(secret, "anonymous_mode")
        if mode not in ("None", "ReadOnly"):
            raise Unusable("anonymous_mode must be None or ReadOnly")
        try:
            rate = float(_text(secret, "anonymous_per_source_ip_rps") or 0)
        except ValueError:
            rate = 0
        return cls(
            _required(secret, "bucket_name").lower(),
            _required(secret, "backend"),
            "ReadOnly" if mode == "ReadOnly" else "None",
            rate if 0 < rate < math.inf else 0,
            _text(secret, "claim_uid"),
        )

    def data(self) -> dict[str, str]:
        return {
            "bucket_name": self.bucket,
            "backend": self.backend,
            "claim_uid": self.claim_uid,
            "anonymous_mode": self.mode,
            "anonymous_per_source_ip_rps": f"{self.per_address_rps:.15g}",
        }


@dataclass(frozen=True, slots=True)
class BucketCors:
    """The pages that may use a bucket from a browser."""

    bucket: str
    backend: str
    rules: tuple[cors.Rule, ...]

    @classmethod
    def read(cls, secret: Secret) -> Self:
        rules = _listed(secret, "rules", tuple[cors.Rule, ...])
        return cls(_required(secret, "bucket_name").lower(), _required(secret, "backend"), rules)

    def data(self) -> dict[str, str]:
        rules = msgspec.json.encode(self.rules).decode()
        return {"bucket_name": self.bucket, "backend": self.backend, "rules": rules}


@dataclass(frozen=True, slots=True)
class Backend:
    """An S3Backend with its Secrets resolved, so that the proxy needs no right outside its namespace."""

    name: str
    endpoint: Endpoint

    @classmethod
    def read(cls, secret: Secret) -> Self:
        endpoint = Endpoint(
            url=_required(secret, "endpoint"),
            access_key_id=_required(secret, "access_key_id"),
            secret_access_key=_required(secret, "secret_access_key"),
            region=_required(secret, "region"),
            virtual_hosts=_text(secret, "addressing_style") == "virtual",
            ca=_text(secret, "ca_bundle") or None,
            verify=_text(secret, "insecure_skip_verify") != "true",
            session_token=_text(secret, "session_token") or None,
        )
        if fault := endpoint.fault():
            raise Unusable(f"endpoint {fault}")
        return cls(_required(secret, "backend"), endpoint)

    def data(self) -> dict[str, str]:
        endpoint = self.endpoint
        return {
            "backend": self.name,
            "endpoint": endpoint.url,
            "access_key_id": endpoint.access_key_id,
            "secret_access_key": endpoint.secret_access_key,
            "region": endpoint.region,
            "addressing_style": "virtual" if endpoint.virtual_hosts else "path",
            "ca_bundle": endpoint.ca or "",
            "insecure_skip_verify": "false" if endpoint.verify else "true",
        } | ({"session_token": endpoint.session_token} if endpoint.session_token else {})


@dataclass(frozen=True, slots=True)
class Connection:
    """The contents of the application's Secret."""

    access_key_id: str
    secret_access_key: str = field(repr=False)
    region: str
    url: str
    bucket: str
    addressing_style: str

    @classmethod
    def read(cls, secret: Secret) -> Self:
        keys = ("AWS_ACCESS_KEY_ID", "AWS_SECRET_ACCESS_KEY", "AWS_REGION", "AWS_ENDPOINT_URL", "BUCKET_NAME")
        key_id, secret_key, region, url, bucket = (_required(secret, key) for key in keys)
        return cls(key_id, secret_key, region, url, bucket, _text(secret, "S3_ADDRESSING_STYLE"))

    def data(self) -> dict[str, str]:
        return {
            "AWS_ACCESS_KEY_ID": self.access_key_id,
            "AWS_SECRET_ACCESS_KEY": self.secret_access_key,
            "AWS_REGION": self.region,
            "AWS_ENDPOINT_URL": self.url,
            "AWS_ENDPOINT_URL_S3": self.url,
            "BUCKET_NAME": self.bucket,
            "S3_ADDRESSING_STYLE": self.addressing_style,
        }


Content = Credential | Binding | BucketCors | Backend


def read(secret: Secret) -> Content:
    """Parses one of the Secrets that SELECTOR matches. Raises Unusable."""
    role = secret.labels.get(ROLE)
    if role in (CREDENTIAL_ROLE, RESTRICTED_ROLE):
        return Credential.read(secret)
    if role == CORS_ROLE:
        return BucketCors.read(secret)
    if role == BINDING_ROLE:
        return Binding.read(secret)
    if role == BACKEND_ROLE:
        return Backend.read(secret)
    raise Unusable(f"the label {ROLE} names no role that the proxy knows")


def credential_name(access_key_id: str) -> str | None:
    """Returns the name of this key's Secret, or None if the ID is invalid."""
    return f"vc-{access_key_id.lower()}" if _KEY_ID.fullmatch(access_key_id) else None


def shortened(name: str, limit: int = 63) -> str:
    """Fits a name into a label or a Secret name. One that is too long ends in a digest."""
    if len(name) <= limit:
        return name
    return f"{name[: limit - 17].rstrip('.-')}-{hashlib.sha256(name.encode()).hexdigest()[:16]}"


def expiry(written: str | None) -> datetime | None:
    if written is None:
        return None
    try:
        moment = datetime.fromisoformat(written.strip().upper())
    except ValueError:
        moment = None
    if moment is None or moment.tzinfo is None:
        raise Unusable(f"{EXPIRES_AT} must be a time such as 2030-01-31T12:00:00Z")
    return moment


def _owner(secret: Secret) -> tuple[str, str]:
    if mark := Mark.on(secret.metadata):
        return mark.key.namespace, f"{mark.kind}/{mark.key.name}"
    claim = secret.labels.get(CLAIM_NAME)
    return secret.labels.get(CLAIM_NAMESPACE, ""), f"BucketClaim/{claim}" if claim else ""


def _listed(secret: Secret, key: str, type_: type[tuple[T, ...]]) -> tuple[T, ...]:
    with suppress(msgspec.DecodeError, RecursionError):
        if found := msgspec.json.decode(_text(secret, key), type=type_):
            return found
    raise Unusable(f"the key {key} is empty, or has a form that this release does not know")


def _scopes(secret: Secret, backend: str) -> tuple[Scope, ...]:
    if not (written := _text(secret, "bucket_scopes")):
        return (Scope(_required(secret, "bucket_name").lower(), backend),)
    try:
        scopes = msgspec.json.decode(written, type=list[Scope])
    except (msgspec.DecodeError, RecursionError):
        scopes = []
    if not scopes or not all(scope.bucket for scope in scopes):
        raise Unusable('bucket_scopes must be a list such as [{"bucket":"logs","backend":"main"}]')
    return tuple(Scope(scope.bucket.lower(), scope.backend or backend) for scope in scopes)


def _bytes(secret: Secret, key: str) -> int | None:
    written = _text(secret, key)
    return (int(written) or None) if re.fullmatch("[0-9]{1,19}", written) else None


def _required(secret: Secret, key: str) -> str:
    if not (value := _text(secret, key)):
        raise Unusable(f"the key {key} is missing or empty")
    return value


def _text(secret: Secret, key: str) -> str:
    try:
        return secret.data.get(key, b"").decode("utf-8-sig").strip()
    except UnicodeDecodeError:
        raise Unusable(f"the key {key} is not UTF-8 text") from None
