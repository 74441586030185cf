"""The Barbican service: the server and its secret stores."""

from sutler.barbican.admission import WEBHOOKS
from sutler.barbican.check import check
from sutler.barbican.server.controller import BarbicanController
from sutler.barbican.stores.controller import StoreController
from sutler.runtime.service import Service

SERVICE = Service(
    name="barbican",
    groups={"barbican": (BarbicanController, StoreController)},
    webhooks=WEBHOOKS,
    check=check,
)
