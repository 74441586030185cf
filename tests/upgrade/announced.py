"""All that an upgrade from the latest release may do. Each entry has its counterpart in CHANGELOG.md."""

from tests.upgrade.changes import added, removed, replaced

RESTARTS = {
    # JetStream on volumes, without syncInterval. The cluster `safe` has it, and so is not here.
    **{f"nats: Pod nats-{ordinal}-0": 1 for ordinal in range(3)},
    # Every Qdrant pod, for its new start script and settings
    **{f"qdrant: Pod qdrant-vectors-{ordinal}": 1 for ordinal in range(2)},
}
"""The pods that start anew, and how often. No other pod may, and no Job may run."""

_APPLIED = "metadata annotations sutler.dev/applied"
_SERVER, _CONFIG = "nats: StatefulSet nats-?", "nats: ConfigMap nats-?-config"
_UNCOLLECTED = {"StatefulSet": 4, "ConfigMap": 4, "Service": 4, "NetworkPolicy": 2}
_NATS = f"{_SERVER} spec template spec containers nats"
_QDRANT = "qdrant: StatefulSet qdrant-vectors"

NATS_SERVERS = [
    added(f"{_CONFIG} data nats.conf jetstream sync_interval", "always", times=3),
    replaced(f"{_CONFIG} data nats.conf server_metadata config_revision", times=3),
    replaced(f"{_CONFIG} metadata annotations */config-revision", times=3),
    replaced(f"{_CONFIG} {_APPLIED}", times=3),
    replaced(f"{_SERVER} metadata annotations */config-revision", times=3),
    replaced(f"{_SERVER} spec template metadata annotations */config-revision", times=3),
    replaced(f"{_SERVER} spec template metadata annotations sutler.dev/start", "1", "2", times=3),
    added(f"{_CONFIG} metadata annotations */restart-reason", times=3),
    # The finalizer deletes these in place of the garbage collector.
    *(removed(f"nats: {kind} * metadata ownerReferences", times) for kind, times in _UNCOLLECTED.items()),
    removed("nats: Secret nats-routes-* metadata ownerReferences", times=2),
    added("nats: * metadata annotations argocd.argoproj.io/*", times=2 * (sum(_UNCOLLECTED.values()) + 2)),
    replaced(f"nats: Service * {_APPLIED}", times=4),
    replaced(f"nats: NetworkPolicy * {_APPLIED}", times=2),
    added("nats: PersistentVolumeClaim * metadata annotations sutler.dev/max-file-store", times=4),
    # These wait for a restart that happens anyway.
    replaced(f"{_CONFIG} data nats.conf jetstream max_file_store", times=3),
    replaced(f"{_NATS} image", "nats:2.15.3", "docker.io/library/nats:2.15.3", times=3),
    replaced(f"{_NATS} lifecycle preStop exec command 0", "/nats-server", "nats-server", times=3),
    added(f"{_NATS} env SSL_CERT_FILE", times=3),
]

QDRANT = [
    added("qdrant: ConfigMap qdrant-vectors data production.yaml telemetry_disabled", True),
    added("qdrant: ConfigMap qdrant-vectors data production.yaml service enforce_internal_auth", True),
    added("qdrant: ConfigMap qdrant-vectors data members"),
    added("qdrant: ConfigMap qdrant-vectors metadata annotations sutler.dev/volume-in-use"),
    replaced("qdrant: ConfigMap qdrant-vectors data initialize.sh"),
    replaced(f"qdrant: ConfigMap qdrant-vectors {_APPLIED}"),
    replaced(f"{_QDRANT} {_APPLIED}"),
    replaced(f"{_QDRANT} spec template metadata annotations checksum/config"),
    added(f"{_QDRANT} spec template metadata annotations sutler.dev/peer-auth", "requires-key"),
    added(f"{_QDRANT} spec template spec containers qdrant env POD_IP"),
    replaced(f"{_QDRANT} spec template spec containers qdrant volumeMounts"),  # for the file `members`
    added("qdrant: NetworkPolicy qdrant-vectors-peers"),
    added("qdrant: PersistentVolumeClaim * metadata annotations sutler.dev/qdrant-volume", times=2),
    added("qdrant: QdrantAccessKey * metadata finalizers", ["sutler.dev/revoke"], times=2),
    added("qdrant: Secret qdrant-vectors-token-*", times=2),  # records the released tokens
    removed("qdrant: Secret qdrant-vectors-generated-keys metadata ownerReferences"),
]

NATS_ACCOUNTS = [
    # The operator JWT gains strict_signing_key_usage. The servers of `nats` restart anyway.
    replaced("nats: NatsOperator main metadata annotations sutler.dev/operator-jwt"),
    replaced("nats: NatsOperator main status jwt"),
    replaced(f"{_CONFIG} data nats.conf operator", times=3),
    # The preset auth-controller has one more right. The key stays, and the earlier creds still work.
    replaced("nats: Secret main-auth-creds data user.creds"),
    added("nats: Secret main-account-* metadata annotations sutler.dev/nats-account operator_uid", times=2),
    added("home: Secret nats-system-login-*"),
    added("nats: Secret main-user-????????????????????", times=6),
]

JETSTREAM = [
    added("nats: JetStream * config metadata sutler.dev/cluster", times=5),
    added("nats: Nats* metadata annotations sutler.dev/stored", times=4),
    added("home: Secret nats-stream-*", times=4),
    added("home: Secret nats-login-*"),
    added("home: Secret sutler-cluster-id"),
]

BARBICAN = [
    added("barbican: BarbicanSecretStore vault metadata finalizers", ["sutler.dev/secret-ids"]),
    added("barbican: Secret keys-record"),
    added("home: Secret barbican-store-*"),
]

S3 = [
    added("s3-home: Secret cleanup-*"),
]

CHANGES = [*S3, *NATS_SERVERS, *NATS_ACCOUNTS, *JETSTREAM, *QDRANT, *BARBICAN]
