"""Checks that a NatsReferenceGrant permits each reference that crosses a namespace."""

from collections.abc import Iterator
from datetime import datetime, timedelta
from typing import Any

from sutler.kube.model import Kind
from sutler.kube.resource import Key
from sutler.nats.api.grant import NatsReferenceGrant
from sutler.runtime.context import Context
from sutler.runtime.outcome import Waiting
from sutler.runtime.rbac import reads
from sutler.runtime.reader import Reader, whole
from sutler.runtime.reasons import WARNS_IF_FALSE, CommonReason, ConditionType, Reason, Reports

READS_GRANTS = reads(NatsReferenceGrant)
RESTORE_GRACE = timedelta(hours=1)


class GrantCondition(ConditionType):
    REFERENCES_RESOLVED = "ReferencesResolved", WARNS_IF_FALSE
    """Whether the resources that the spec refers to exist, and may be referred to."""


class GrantReason(Reason):
    NO_GRANT = "NoGrant"
    """A reference crosses a namespace without a NatsReferenceGrant; create the one in the message."""
    REFERENCE_NOT_PERMITTED = "ReferenceNotPermitted"
    """The resource waits for a NatsReferenceGrant in the namespace that it refers to; create it there."""


GRANTS: Reports = (GrantCondition, GrantReason, CommonReason.NAMESPACE_NOT_WATCHED)
"""What `require` can report."""


class NotPermitted(Waiting):
    def __init__(self, referrer: type[Kind], namespace: str, target: type[Kind], key: Key) -> None:
        source, wanted = referrer.resource, target.resource
        super().__init__(
            GrantReason.REFERENCE_NOT_PERMITTED,
            f"{wanted.kind} {key} is in another namespace; it takes a NatsReferenceGrant in {key.namespace} "
            f"from {{group: {source.group}, kind: {source.kind}, namespace: {namespace}}} "
            f"to {{group: {wanted.group}, kind: {wanted.kind}, name: {key.name}}}",
        )


def permitted(reader: Reader, referrer: type[Kind], namespace: str, target: type[Kind], key: Key) -> bool:
    """Whether a `referrer` in `namespace` may refer to the `target` at `key`.

    Ask before looking for the target, so that a refusal does not tell whether it exists.
    """
    if key.namespace == namespace:
        return True
    if not reader.env.cache.covers(key.namespace):  # an unseen grant must not pass for a withdrawn one
        raise Waiting(
            CommonReason.NAMESPACE_NOT_WATCHED,
            f"cannot see {target.resource.kind} {key}; add {key.namespace} to --watch-namespaces",
        )
    source = referrer.resource
    grants: list[NatsReferenceGrant] = reader.find(
        NatsReferenceGrant, whole, _referrers, (key.namespace, source.group, source.kind, namespace)
    )
    return any(grant.admits(source, namespace, target.resource, key) for grant in grants)


def require(ctx: Context[Any], target: type[Kind], key: Key) -> None:
    """Checks a reference of `ctx.obj`. Without a grant, sets ReferencesResolved to False and raises."""
    referrer: Kind = ctx.obj
    if not permitted(ctx, type(referrer), referrer.namespace, target, key):
        raise refuse(ctx, NotPermitted(type(referrer), referrer.namespace, target, key))


def refuse(ctx: Context[Any], refusal: NotPermitted) -> NotPermitted:
    ctx.condition(GrantCondition.REFERENCES_RESOLVED, False, GrantReason.NO_GRANT, refusal.message)
    return refusal


def may_be_restored_yet(ctx: Context[Any]) -> bool:
    """Whether the resource is so new that a restore may have its grants still to bring back."""
    return within_grace(ctx, ctx.obj.metadata.creation_timestamp)


def within_grace(ctx: Context[Any], created: datetime | None) -> bool:
    """Whether a restore that created an object at this time may be unfinished. Requeues for the end."""
    if created is None or created + RESTORE_GRACE <= ctx.now:
        return False
    ctx.wake_at(created + RESTORE_GRACE)
    return True


def _referrers(grant: NatsReferenceGrant) -> Iterator[tuple[str, str, str, str]]:
    for entry in grant.spec.from_:
        yield grant.namespace, entry.group, entry.kind, entry.namespace
