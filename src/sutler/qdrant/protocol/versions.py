"""The first version of Qdrant with each feature that Sutler relies on."""

Version = tuple[int, ...]

TOKENS = (1, 9, 0)
POINTS_ONLY_ACCESS = (1, 12, 6)
SECOND_API_KEY = (1, 17, 0)
PEER_AUTH = (1, 18, 0)
"""Peers send each other the API key, and can be told to require it."""


def parse(text: str) -> Version:
    return tuple(map(int, text.removeprefix("v").split(".")))


def tag(version: Version) -> str:
    """Returns it as in an image tag, such as v1.19.0."""
    return "v" + ".".join(map(str, version))
