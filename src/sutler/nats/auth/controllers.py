from sutler.nats.auth.account import AccountController, SystemAccountController
from sutler.nats.auth.operator import OperatorController
from sutler.nats.auth.trust import AccountTrustController, OperatorTrustController
from sutler.nats.auth.user import UserController

CONTROLLERS = (
    OperatorController,
    SystemAccountController,
    AccountController,
    UserController,
    OperatorTrustController,
    AccountTrustController,
)
