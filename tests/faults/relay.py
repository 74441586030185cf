"""A TCP proxy between the operator and a service, which knows a write when it sees one."""

import asyncio
import re
from contextlib import suppress

from tests.support.background import Background

NATS_WRITES = re.compile(
    rb"PUB (\$JS\.API\.\S*\.(?:CREATE|UPDATE|DELETE|PAUSE)\S*|\$SYS\.\S*(?:UPDATE|DELETE|KICK))"
)
HTTP_WRITES = re.compile(rb"\A((?:PUT|POST|DELETE) /\S*) HTTP/")
SECRET_ID_WRITES = re.compile(rb"\A(POST /\S*/secret-id\S*) HTTP/")


class Relay(Background):
    """With `tls`, a pair of contexts for its own side and for the service's, it reads inside TLS."""

    def __init__(self, service_port, writes, tls=(None, None)):
        self.lose_reply = lambda write: False
        """Called once the service has answered a write."""
        self._service_port, self._writes = service_port, writes
        self._own_tls, self._service_tls = tls
        self._refusing = False
        self._flowing = asyncio.Event()
        self._flowing.set()
        self._connections = set()

    def stop_service(self):
        """To the operator, the service has exited."""
        self._refusing = True
        self._loop.call_soon_threadsafe(self._cut)

    def hang_service(self):
        """To the operator, the service is frozen. What was sent meanwhile arrives late."""
        self._loop.call_soon_threadsafe(self._flowing.clear)

    def resume_service(self):
        self._refusing = False
        self._loop.call_soon_threadsafe(self._flowing.set)

    async def _start(self):
        self._server = await asyncio.start_server(self._serve, "127.0.0.1", 0, ssl=self._own_tls)
        self.port = self._server.sockets[0].getsockname()[1]

    async def _stop(self):
        self._server.close()
        self._flowing.set()
        self._cut()
        await asyncio.gather(*asyncio.all_tasks() - {asyncio.current_task()}, return_exceptions=True)

    def _cut(self):
        for writer in self._connections:
            _abort(writer)

    async def _serve(self, from_client, to_client):
        self._connections.add(to_client)
        with suppress(OSError):
            if not self._refusing:
                from_service, to_service = await asyncio.open_connection(
                    "127.0.0.1", self._service_port, ssl=self._service_tls
                )
                unanswered = []

                def sent(chunk):
                    unanswered.extend(write.decode() for write in self._writes.findall(chunk))
                    return True

                def answered(chunk):
                    lost = [self.lose_reply(write) for write in unanswered]
                    unanswered.clear()
                    return not any(lost)

                await asyncio.gather(
                    self._pump(from_client, to_service, sent), self._pump(from_service, to_client, answered)
                )
        _abort(to_client)
        self._connections.discard(to_client)

    async def _pump(self, source, sink, passes):
        with suppress(OSError):
            while chunk := await source.read(2**16):
                await self._flowing.wait()
                if not passes(chunk):
                    break
                sink.write(chunk)
        sink.close()


def _abort(writer):
    if not writer.is_closing():  # early releases of Python 3.11 fail on a closed TLS transport
        writer.transport.abort()
