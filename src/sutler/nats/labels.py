"""The label, annotation and finalizer names that the NATS controllers store.

They are selectors and ownership marks in users' clusters, so they stay the same whatever API group a
resource is served under.
"""

RECORD = "sutler.dev/record"
"""Labels the Secrets that Sutler keeps in its own namespace. The value says what one records."""

# NatsCluster: its finalizer, and the labels that select its objects
CLUSTER_FINALIZER = "cluster.nats.mikluko.io/jetstream-data"
CLUSTER = "cluster.nats.mikluko.io/cluster"
SERVER = "cluster.nats.mikluko.io/server"

# NatsCluster: annotations that Sutler sets on it, and on its servers' objects
CONFIG_REVISION = "cluster.nats.mikluko.io/config-revision"
SPEC_DIGEST = "cluster.nats.mikluko.io/spec-digest"
CONFIG_APPLY = "cluster.nats.mikluko.io/config-apply"
RESTART_REASON = "cluster.nats.mikluko.io/restart-reason"
RELOAD_SINCE = "cluster.nats.mikluko.io/reload-since"
ROUTE_AUTHORITIES = "sutler.dev/route-authorities"
START = "sutler.dev/start"
REFRESHED = "sutler.dev/refreshed"
STANDALONE = "sutler.dev/standalone"
EPHEMERAL = "sutler.dev/ephemeral"
HANDLED_REQUESTS = "sutler.dev/handled-requests"

# NatsCluster: annotations that users set
FORCE_STEP = "cluster.nats.mikluko.io/force-step"
REPLACE_SERVER = "cluster.nats.mikluko.io/replace-server"
RESTART_ALL = "cluster.nats.mikluko.io/restart-all"
FORCE_DELETE = "cluster.nats.mikluko.io/force-delete"
ALLOW_GATEWAY_CHANGE = "sutler.dev/allow-gateway-change"

# Operators, accounts and users
ACCOUNT_FINALIZER = "auth.nats.mikluko.io/delete"
USER_FINALIZER = "auth.nats.mikluko.io/revoke"
GENERATED_FOR = "auth.nats.mikluko.io/generated-for"
GENERATED_SEEDS = "sutler.dev/generated-seeds"
OPERATOR_JWT = "sutler.dev/operator-jwt"
ACCOUNT_RECORD = "sutler.dev/nats-account"
USER_RECORD = "sutler.dev/nats-user"
CROSS_NAMESPACE_RECORD = "sutler.dev/nats-guest"
LOGIN_OPERATOR = "sutler.dev/nats-operator"

# Streams, consumers, buckets and evacuations
JETSTREAM_FINALIZER = "jetstream.nats.mikluko.io/finalizer"
STORED = "sutler.dev/stored"
RECREATED = "sutler.dev/recreated"
HELD_FIELDS = "sutler.dev/held-fields"
LOGIN_CONNECTION = "sutler.dev/nats-connection"

# The ownership marker, in the metadata of a stream or consumer on the server
MARKER_OWNER = "jetstream.nats.mikluko.io/owner"
MARKER_ORIGIN = "jetstream.nats.mikluko.io/origin"
MARKER_RESOURCE = "sutler.dev/resource"
MARKER_CLUSTER = "sutler.dev/cluster"
