from sutler.nats.placement.account_balancer import AccountBalancerController
from sutler.nats.placement.evacuation import EvacuationController
from sutler.nats.placement.system_balancer import SystemBalancerController

CONTROLLERS = (AccountBalancerController, SystemBalancerController, EvacuationController)
