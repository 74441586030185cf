"""One JSON object per line, on standard error, from libraries too."""

import logging
import sys
import traceback

import structlog


def configure_logs(level: str = "info") -> None:
    shared: list[structlog.typing.Processor] = [
        structlog.contextvars.merge_contextvars,
        structlog.processors.add_log_level,
        structlog.processors.TimeStamper("iso", key="time"),
        structlog.processors.ExceptionRenderer(_traceback),
        structlog.processors.EventRenamer("message"),
    ]
    render = structlog.processors.JSONRenderer()
    structlog.configure(
        processors=[*shared, render],
        wrapper_class=structlog.make_filtering_bound_logger(level),
        logger_factory=structlog.WriteLoggerFactory(sys.stderr),
        cache_logger_on_first_use=True,
    )
    handler = logging.StreamHandler(sys.stderr)
    handler.setFormatter(structlog.stdlib.ProcessorFormatter(render, foreign_pre_chain=shared))
    logging.basicConfig(handlers=[handler], level=logging.WARNING, force=True)
    # nats-py upgrades its streams to TLS in a way that makes asyncio warn whenever one closes.
    logging.getLogger("asyncio").addFilter(lambda record: "eof_received()" not in str(record.msg))


def _traceback(exc_info: structlog.typing.ExcInfo) -> str:
    """The frames and the type. The exception's text and the local variables may hold secrets."""
    kind, _, frames = exc_info
    return f"Traceback (most recent call last):\n{''.join(traceback.format_tb(frames))}{kind.__name__}"
