"""What goes wrong during a run. `begin` is called before each step, and `wrote` as each write lands."""

import random
import time
from dataclasses import dataclass

REFUSING_SECONDS = 15
"""In each step. Without an end, bad luck could keep a pass in its longest backoff for any time."""


@dataclass(frozen=True)
class Undisturbed:
    quick = False
    """Whether it is one of those, besides the crashes, that are short enough for the sample."""
    hits_every_run = False
    """Whether other runs would feel it, so that it must run alone."""

    def begin(self, run):
        pass

    def wrote(self, run, position):
        """`position` counts the step's writes from 1. Returns whether the reply is lost."""
        return False


@dataclass(frozen=True)
class Kill(Undisturbed):
    """SIGKILL once this write of each step has landed, before the operator hears of it."""

    at: int

    def wrote(self, run, position):
        if position == self.at:
            run.struck += 1
            run.operator.crash()
        return position == self.at


@dataclass(frozen=True)
class LoseReply(Undisturbed):
    """This write of each step lands, and the operator sees only a broken connection."""

    at: int

    def wrote(self, run, position):
        run.struck += position == self.at
        return position == self.at


@dataclass(frozen=True)
class Refuse(Undisturbed):
    """The API server answers a share of the requests with `code`."""

    quick = True
    code: int

    def begin(self, run):
        until = time.monotonic() + REFUSING_SECONDS

        def refuse(call):
            eligible = (call.is_write or self.code != 409) and time.monotonic() < until
            # The first is certain, so that no seed gives a run without a fault.
            return self.code if eligible and run.strikes(0.25 if run.struck else 1) else None

        run.api.refuse = refuse


@dataclass(frozen=True)
class StaleReads(Undisturbed):
    """Each watch lags by its own amount, and a repeated read may get the earlier answer."""

    quick = True

    def begin(self, run):
        run.api.lag = lambda call: run.random.uniform(0.1, 0.6) if run.strikes(0.7) else 0
        run.api.is_stale = lambda call: run.strikes(0.5)


@dataclass(frozen=True)
class DropEvents(Undisturbed):
    """The watches fall silent, and later break or, with `expire`, end with 410."""

    quick = True
    expire: bool

    def begin(self, run):
        self._drop(run)

    def wrote(self, run, position):
        if run.random.random() < 0.15:
            self._drop(run)
        return False

    def _drop(self, run):
        run.struck += 1
        run.api.mute_watches()
        run.later(0.4, run.api.expire_watches if self.expire else run.api.cut_watches)


@dataclass(frozen=True)
class RestartApiServer(Undisturbed):
    """Right after the first write of each step."""

    hits_every_run = True

    def wrote(self, run, position):
        if position == 1:
            run.struck += 1
            run.step_applied.wait(30)
            run.plane.stop_api_server()
            run.later(0, run.plane.start_api_server)
        return False


@dataclass(frozen=True)
class StopService(Undisturbed):
    """The service is gone as each step begins."""

    seconds: float = 2

    def begin(self, run):
        for relay in run.relays:
            run.struck += 1
            self._interrupt(relay)
            run.later(self.seconds, relay.resume_service)

    def _interrupt(self, relay):
        relay.stop_service()


@dataclass(frozen=True)
class HangService(StopService):
    """For longer than a request waits, so that writes which were given up on land late."""

    seconds: float = 12

    def _interrupt(self, relay):
        relay.hang_service()


def every_disturbance(most_writes, has_service):
    """`most_writes` is the number of writes in the scenario's longest step."""
    positions = range(1, most_writes + 1)
    return [
        *map(Kill, positions),
        *map(LoseReply, positions),
        *map(Refuse, (409, 429, 500)),
        StaleReads(),
        DropEvents(expire=False),
        DropEvents(expire=True),
        RestartApiServer(),
        *([StopService(), HangService()] if has_service else []),
    ]


def sample(disturbances, seed):
    """A crash or a lost reply at any write, and one of the quick others."""
    pick = random.Random(seed).choice
    crashes = [each for each in disturbances if isinstance(each, Kill | LoseReply)]
    return [pick(crashes), pick([each for each in disturbances if each.quick])]
