"""The flags of the identity controllers."""

import re

from pydantic import field_validator

from sutler.kube.duration import Duration, Period
from sutler.kube.model import DNS_LABEL, Model
from sutler.kube.resource import Key


class AuthSettings(Model):
    system_connection: tuple[str, ...] = ()
    """A NatsConnection, as NAMESPACE/NAME, over which account JWTs are sent. It serves the NatsOperator whose
    system account it logs in to. May be repeated."""
    jwt_check_period: Period = Duration("30s")
    """How often every account JWT is read back from the servers. They are counted three times as often."""

    @field_validator("system_connection")
    @classmethod
    def _qualified(cls, connections: tuple[str, ...]) -> tuple[str, ...]:
        if not all(re.fullmatch(f"{DNS_LABEL}/[-.a-z0-9]+", each) for each in connections):
            raise ValueError("must be NAMESPACE/NAME, such as nats-system/auth")
        return connections

    @property
    def connections(self) -> list[Key]:
        return [Key(*each.split("/")) for each in self.system_connection]
