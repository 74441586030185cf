"""JSON to and from the API server.

The server stores values nested 10,000 deep, which Python cannot walk. One such object must not end a
watch, so what lies below MAX_DEPTH is cut off. That is more than a model accepts, so it is Stalled.
"""

import re
from typing import Any

import msgspec

from sutler.kube.resource import Json

MAX_DEPTH = 250

encode = msgspec.json.Encoder().encode

_decode = msgspec.json.Decoder(Json).decode
_STRING_OR_BRACKET = re.compile(rb'"(?:[^"\\]++|\\.)*+"|([\[{])|([\]}])')


def decode(text: bytes | bytearray) -> Json:
    try:
        return _decode(text)
    except RecursionError:
        return _decode(_cut_text(text))


def compact(value: object) -> bytes:
    """JSON text to keep. The copy drops the encoder's spare room."""
    try:
        return bytes(memoryview(encode(value)))
    except RecursionError:  # it was only just shallow enough to decode
        return compact(_cut(value, MAX_DEPTH))


def _cut_text(text: bytes | bytearray) -> bytes:
    kept, start, depth = [], 0, 0
    for token in _STRING_OR_BRACKET.finditer(text):
        if token[1] and (depth := depth + 1) == MAX_DEPTH + 1:
            kept.append(text[start : token.start()])
        elif token[2] and (depth := depth - 1) == MAX_DEPTH:
            start = token.end()
    return b"null".join([*kept, text[start:]])


def _cut(value: Any, room: int) -> Any:
    if isinstance(value, dict):
        return {name: _cut(each, room - 1) for name, each in value.items()} if room else None
    if isinstance(value, list):
        return [_cut(each, room - 1) for each in value] if room else None
    return value
