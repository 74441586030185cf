"""The fields that are exceptions to the rule that a field can be changed, and that a change has an effect.

An entry stands for a field and all beneath it. One that no longer holds fails the test too.
"""

_STORED = ("NatsStream", "NatsKeyValue", "NatsObjectStore")

FIXED = {
    "Barbican": [
        "targetClusterRef",
        # It can change, but every value that is tried lacks the label that a rule demands.
        "deployment.topologySpreadConstraints[0].labelSelector.matchLabels",
    ],
    "BarbicanSecretStore": [
        "barbicanRef",
        "type",
        "openBao.instanceRef",
        "openBao.server.url",
        "openBao.kvMountpoint",
    ],
    "BucketClaim": ["backendRef", "bucketName"],
    "NatsClusterEvacuation": ["connectionRef", "from", "to"],
    "NatsConsumer": ["connectionRef", "stream", "streamRef", "name"],
    "NatsUser": ["accountRef"],
    "QdrantAccessKey": ["clusterRef", "secretName"],
    "QdrantCluster": ["persistence.storageClassName"],
} | {kind: ["connectionRef", "name"] for kind in _STORED}
"""Admission refuses every change."""

ONE_WAY = {"QdrantCluster": ["persistence.size", "snapshotPersistence.size"]}
"""Admission refuses the way back."""

_LIFECYCLE = ["connectionRef", "adoptionPolicy", "terminalPolicy", "deletionPolicy"]  # tests/nats/jetstream
_LABEL = "keys.signing[0].name"  # only for people to know an entry by

ACTS_ELSEWHERE = {
    "Barbican": [
        "plugins[0].name",  # only for people to know an entry by
    ],
    "BarbicanSecretStore": ["type"],  # it has one value
    # When the claim is created, rotated or deleted, or on the store: tests/s3/claim
    "BucketClaim": ["bucketName", "deletionPolicy", "forceDelete", "rotationPolicy.overlapSeconds", "expiry"],
    "NatsAccount": [_LABEL],
    "NatsSystemAccount": [_LABEL],
    "NatsOperator": [_LABEL, "adoptions"],  # on servers that know the account: tests/nats/auth
    # On running servers: tests/nats/cluster and tests/nats/placement
    "NatsCluster": ["auth.systemCredentials", "rollout.paused"],
    "NatsBalancer": ["connectionRef", "interval", "moves", "pools"],
    "NatsSystemBalancer": ["connectionRef", "interval", "moves"],
    "NatsClusterEvacuation": ["connectionRef", "from", "to"],
    "NatsConsumer": [*_LIFECYCLE, "stream", "streamRef", "recreateOnImmutableChange", "dropUnreadMessages"],
    # On running pods, or at deletion: tests/qdrant
    "QdrantCluster": ["persistence.reclaimPolicy", "rollout.strategy"],
    "S3Backend": ["adoptions", "bucketNameTemplate"],  # when a claim is created: tests/s3/claim
    "NatsKeyValue": [*_LIFECYCLE, "placement.preferred"],
    "NatsObjectStore": [*_LIFECYCLE, "placement.preferred"],
    "NatsStream": [*_LIFECYCLE, "placement.preferred", "sealed"],
}
"""A change shows in nothing that Sutler writes while there are no servers."""


def mismatches(kind, found, fields, known):
    """Between the fields that were `found` to be exceptions, and those that are `known` to be."""
    entries = [f"spec.{each}".rstrip(".") for each in known.get(kind, ())]
    listed = {field for field in fields if any(_is_beneath(field, entry) for entry in entries)}
    return [
        *(f"{field} is an exception that is not listed" for field in found if field not in listed),
        *(f"{field} is listed, but is no exception" for field in sorted(listed - set(found))),
        *(
            f"{entry} is listed, but is no field"
            for entry in entries
            if not any(_is_beneath(f, entry) for f in listed)
        ),
    ]


def _is_beneath(field, entry):
    return f"{field}.".startswith((f"{entry}.", f"{entry}["))
