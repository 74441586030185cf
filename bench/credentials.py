"""Users, bucket claims and Qdrant keys from applied to Ready, each against its floor."""

from bench import Bench
from bench._converge import against_floor
from bench._loads import Claims, QdrantKeys, Users


def run(bench: Bench) -> None:
    for load, what in (Users, "users"), (Claims, "bucket claims"), (QdrantKeys, "Qdrant keys"):
        against_floor(bench, load, what)
