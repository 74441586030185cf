"""An operator inside the test's own process, where its clock and controllers can be replaced."""

import asyncio
import threading
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from urllib.error import HTTPError
from urllib.request import ProxyHandler, build_opener

from sutler.runtime.clock import Clock
from sutler.runtime.loop import MIN_DELAY
from sutler.runtime.operator import Operator, Options
from sutler.sandbox.processes import free_port
from tests.support import eventually


@dataclass(eq=False)
class _Alarm:
    due: datetime
    callback: object

    def cancel(self):
        self.callback = None


class FalseClock(Clock):
    def __init__(self):
        self._now = datetime.now(UTC).replace(microsecond=0)
        self._alarms = []

    def now(self):
        return self._now

    def call_later(self, seconds, callback):
        if seconds <= MIN_DELAY:  # it is due, and this clock would never get there by itself
            return super().call_later(seconds, callback)
        self._alarms.append(alarm := _Alarm(self._now + timedelta(seconds=seconds), callback))
        return alarm

    @property
    def pending(self):
        """Seconds until each alarm."""
        return sorted((alarm.due - self._now).total_seconds() for alarm in self._alarms if alarm.callback)

    def advance(self, seconds):
        self._now += timedelta(seconds=seconds)
        due = [alarm for alarm in self._alarms if alarm.due <= self._now]
        self._alarms = [alarm for alarm in self._alarms if alarm.due > self._now]
        for alarm in due:
            if alarm.callback:
                alarm.callback()


class InProcess:
    def __init__(self, controllers, access, clock=None, **options):
        self.clock = clock
        self.error = None
        self._address = f"127.0.0.1:{free_port()}"
        options = Options(**{"lease": None, "health_address": self._address} | options)
        self._started = threading.Event()
        self._thread = threading.Thread(
            target=lambda: asyncio.run(self._run(controllers, access, options)), daemon=True
        )
        self._thread.start()
        self._started.wait(30)

    async def _run(self, controllers, access, options):
        self._loop, self._stop = asyncio.get_running_loop(), asyncio.Event()
        operator = Operator(controllers, access, options, self.clock)
        self.env = operator.env
        self._started.set()
        try:
            await operator.run(self._stop)
        except Exception as error:
            self.error = error

    @property
    def running(self):
        return self._thread.is_alive()

    def wait_ready(self):
        eventually(lambda: self.get("/readyz")[0] == 200)
        return self

    def call(self, function, *arguments):
        self._loop.call_soon_threadsafe(function, *arguments)

    def advance(self, seconds):
        self.call(self.clock.advance, seconds)

    def get(self, path):
        try:
            with build_opener(ProxyHandler({})).open(f"http://{self._address}{path}", timeout=30) as reply:
                return reply.status, reply.read().decode()
        except HTTPError as reply:
            return reply.status, reply.read().decode()

    def stop(self):
        if self.running:
            self.call(self._stop.set)
        self._thread.join(30)
        assert not self.running
