from sutler.barbican.service.controller import BarbicanController
from sutler.barbican.stores.controller import StoreController

CONTROLLERS = (BarbicanController, StoreController)
