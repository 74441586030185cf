"""The failures that code tells apart. Each type has one reason."""

from sutler.kube.model import Kind
from sutler.kube.resource import Key
from sutler.nats.auth.reasons import AccountReason, KeyReason, ReferenceReason
from sutler.runtime.outcome import Stalled, Waiting


class NotFound(Waiting):
    def __init__(self, kind: type[Kind], key: Key) -> None:
        super().__init__(ReferenceReason.NOT_FOUND, f"{kind.resource.kind} {key} does not exist; create it")


class NotSigned(Waiting):
    def __init__(self, kind: type[Kind], key: Key) -> None:
        message = f"{kind.resource.kind} {key} is not signed yet; see its conditions"
        super().__init__(ReferenceReason.PENDING, message)


class NotReferenced(Waiting):
    def __init__(self, operator: Key) -> None:
        message = f"NatsOperator {operator} names another in spec.systemAccountRef"
        super().__init__(AccountReason.NOT_REFERENCED, message)


class KeyInUse(Stalled):
    def __init__(self, message: str) -> None:
        super().__init__(KeyReason.PUBLIC_KEY_IN_USE, message)


class AdoptionNotPermitted(Stalled):
    def __init__(self, namespace: str, operator: Key, account: str, why: str) -> None:
        super().__init__(
            AccountReason.ADOPTION_NOT_PERMITTED,
            f"{why} the account {account}; to take it over, NatsOperator {operator} must list "
            f"{{publicKey: {account}, namespace: {namespace}}} in spec.adoptions",
        )


class StreamsRemain(Stalled):
    def __init__(self, how_to_accept: str) -> None:
        super().__init__(
            AccountReason.STREAMS_REMAIN,
            "JetStream stays on, since the servers may hold streams of the account; put "
            f"spec.limits.jetstream back, delete the streams, or to lose those in memory {how_to_accept}",
        )
