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
    ADD_SPARE = auto()
    """For the replacement of this server."""
    RELEASE_SPARE = auto()
    """It is surplus from then on."""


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

    @property
    def is_bookkeeping(self) -> bool:
        """Then what an annotation asks for is left to the next pass, which follows at once."""
        ends_removal = self.action is Action.RECORD and self.phase is None
        return ends_removal or self.action in (Action.ADD_SPARE, Action.RELEASE_SPARE)
