"""What a rollout can do next."""

from dataclasses import dataclass
from enum import Enum, auto

from sutler.nats.api.cluster_status import Phase
from sutler.nats.cluster.servers import Server
from sutler.nats.cluster.situation import Gate


class Action(Enum):
    WAIT = auto()
    PAUSE = auto()
    RESTART = auto()
    RECORD = auto()
    """Only moves the removal to `phase`; None ends it."""
    EVACUATE = auto()
    STEP_DOWN = auto()
    REMOVE_PEER = auto()
    DELETE = auto()


@dataclass(frozen=True)
class Step:
    action: Action
    servers: tuple[Server, ...]
    """Whom it concerns. Only a restart can have several."""
    gate: Gate | None = None
    phase: Phase | None = None

    @property
    def server(self) -> Server:
        return self.servers[0]
