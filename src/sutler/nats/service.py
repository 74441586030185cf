"""The NATS service: servers, accounts and users, JetStream, and stream placement."""

from sutler.nats.api.account import NatsAccount
from sutler.nats.api.balancer import NatsBalancer
from sutler.nats.api.buckets import NatsKeyValue, NatsObjectStore
from sutler.nats.api.connection import NatsConnection
from sutler.nats.api.consumer import NatsConsumer
from sutler.nats.api.grant import NatsReferenceGrant
from sutler.nats.api.stream import NatsStream
from sutler.nats.api.trust import NatsAccountTrust, NatsOperatorTrust
from sutler.nats.api.user import NatsUser
from sutler.nats.auth.account.controller import AccountController, SystemAccountController
from sutler.nats.auth.operator.controller import OperatorController
from sutler.nats.auth.trust import AccountTrustController, OperatorTrustController
from sutler.nats.auth.user.controller import UserController
from sutler.nats.check import check
from sutler.nats.cluster.controller import ClusterController
from sutler.nats.connection.controller import ConnectionController
from sutler.nats.jetstream.controller import (
    ConsumerController,
    KeyValueController,
    ObjectStoreController,
    StreamController,
)
from sutler.nats.placement.balancer.account import AccountBalancerController
from sutler.nats.placement.balancer.system import SystemBalancerController
from sutler.nats.placement.evacuation.controller import EvacuationController
from sutler.runtime.service import Service

SERVICE = Service(
    name="nats",
    groups={
        "nats-connection": (ConnectionController,),
        "nats-auth": (
            OperatorController,
            SystemAccountController,
            AccountController,
            UserController,
            OperatorTrustController,
            AccountTrustController,
        ),
        "nats-cluster": (ClusterController,),
        "nats-jetstream": (StreamController, ConsumerController, KeyValueController, ObjectStoreController),
        "nats-placement": (AccountBalancerController, SystemBalancerController, EvacuationController),
    },
    check=check,
    edit_kinds=(
        NatsAccount,
        NatsAccountTrust,
        NatsBalancer,
        NatsConnection,
        NatsConsumer,
        NatsKeyValue,
        NatsObjectStore,
        NatsOperatorTrust,
        NatsStream,
        NatsUser,
    ),
    admin_kinds=(NatsReferenceGrant,),
)
