from sutler.barbican.server.controller import BarbicanController
from sutler.barbican.stores.controller import StoreController

CONTROLLERS = (BarbicanController, StoreController)
