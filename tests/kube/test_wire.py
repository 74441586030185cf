import sys

import pytest

from sutler.kube.wire import MAX_DEPTH, compact, decode


def nested(depth):
    return b'{"deep":' + b'["\\"]",' * depth + b"1" + b"]" * depth + b',"after":{"text":"[[{"}}'


def depth_of(value):
    depth = 0
    while isinstance(value, list):
        depth, value = depth + 1, value[-1]
    return depth


def test_every_depth_that_the_api_server_stores_is_read_and_kept():
    limit = sys.getrecursionlimit()
    for depth in (*range(limit - 100, limit + 10), 10_000):
        value = decode(compact({"a": {"b": decode(nested(depth))}}))["a"]["b"]
        assert value["after"] == {"text": "[[{"}
        assert depth_of(value["deep"]) > MAX_DEPTH - 10


@pytest.mark.parametrize("depth", [0, 1, MAX_DEPTH])
def test_ordinary_depths_are_untouched(depth):
    assert compact(decode(nested(depth))) == nested(depth)
