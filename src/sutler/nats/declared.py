"""The resources that still need an account on the servers."""

from collections.abc import Iterator
from typing import NamedTuple

from sutler.kube.resource import Key
from sutler.nats.api.buckets import NatsKeyValue, NatsObjectStore
from sutler.nats.api.consumer import NatsConsumer
from sutler.nats.api.stream import NatsStream
from sutler.runtime.rbac import reads
from sutler.runtime.reader import Reader

_Managed = NatsStream | NatsKeyValue | NatsObjectStore | NatsConsumer

DECLARED_RBAC = (reads(NatsStream), reads(NatsKeyValue), reads(NatsObjectStore), reads(NatsConsumer))


class Declared(NamedTuple):
    kind: str
    key: Key
    connection: Key

    def __str__(self) -> str:
        return f"{self.kind} {self.key}"


def declared_in(reader: Reader, account: str) -> list[Declared]:
    """The streams and buckets in the account with this public key, and the consumers to be deleted there."""
    return [
        *reader.find(NatsStream, _declared, _account, account),
        *reader.find(NatsKeyValue, _declared, _account, account),
        *reader.find(NatsObjectStore, _declared, _account, account),
        *reader.find(NatsConsumer, _declared, _account, account),
    ]


def _account(resource: _Managed) -> Iterator[str]:
    if (ownership := resource.status.ownership) and ownership.account:
        yield ownership.account


def _declared(resource: _Managed) -> Declared | None:
    ownership = resource.status.ownership
    if ownership is None or ownership.connection is None:
        return None
    if isinstance(resource, NatsConsumer) and resource.spec.deletion_policy == "Retain":
        return None
    return Declared(resource.resource.kind, resource.key, ownership.connection.key(resource.namespace))
