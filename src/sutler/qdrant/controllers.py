from sutler.qdrant.access.controller import AccessKeyController

CONTROLLERS = (AccessKeyController,)
