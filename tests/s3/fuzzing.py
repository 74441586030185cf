"""Seeded damage to valid input. Set SUTLER_FUZZ_SEED to try other cases, or to repeat a failure."""

import os
import random

import pytest

SEED = os.environ.get("SUTLER_FUZZ_SEED", "0")

_TOKENS = (
    *(
        b"\r\n",
        b"\n",
        b"\r",
        b"\r\n\r\n",
        b"\0",
        b" ",
        b"\t",
        b":",
        b";",
        b",",
        b'"',
        b"%",
        b"-1",
        b"+1",
        b"0x1",
    ),
    *(b"0", b"9" * 30, b"f" * 17, b"\xff", b"0\r\n\r\n", b"--", b"a" * 40_000, b"\r\n x", b"/../", b"%00"),
    *(b"Content-Length: 3\r\n", b"Transfer-Encoding: chunked\r\n", b"Transfer-Encoding: x\r\n"),
    *(b"Connection: upgrade\r\nUpgrade: h2c\r\n", b"Expect: 100-continue\r\n", b"HTTP/1.0", b"CONNECT "),
)


def lengths(short):
    """A short run in the test's own tier, and one a hundred times as long in the scheduled tier."""
    return pytest.mark.parametrize("rounds", [short, pytest.param(short * 100, marks=pytest.mark.scheduled)])


def chances(rounds):
    """One generator for each round. The last line that a failed test prints names its round."""
    for number in range(rounds):
        try:
            yield random.Random(f"{SEED}/{number}")
        except GeneratorExit:
            print(f"round {number} of SUTLER_FUZZ_SEED={SEED}")
            raise


def mutated(chance, data):
    for _ in range(chance.randint(1, 3)):
        at = chance.randint(0, len(data))
        if chance.random() < 0.5:  # framing is decided at the ends of lines
            at = max(data.find(b"\r\n", at) + chance.choice((-1, 0, 2)), 0)
        end = at + chance.choice((0, 0, 1, 2, 20))
        source = chance.randint(0, len(data))
        new = chance.choice((chance.choice(_TOKENS), chance.choice(_TOKENS), chance.randbytes(1), b""))
        data = data[:at] + (data[source : source + 60] if chance.random() < 0.1 else new) + data[end:]
    return data[: chance.randint(0, len(data))] if chance.random() < 0.05 else data


def cut(chance, data):
    """The pieces in which a network might deliver it."""
    largest, pieces, at = max(chance.choice((1, 7, 100, 100_000)), len(data) // 300), [], 0
    while at < len(data):
        pieces.append(data[at : at + chance.randint(1, largest)])
        at += len(pieces[-1])
    return pieces
