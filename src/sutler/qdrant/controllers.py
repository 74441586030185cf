from sutler.qdrant.access.controller import AccessKeyController
from sutler.qdrant.cluster.controller import ClusterController

CONTROLLERS = (ClusterController, AccessKeyController)
