"""The Qdrant service: clusters and their access keys."""

from sutler.qdrant.access.controller import AccessKeyController
from sutler.qdrant.api.access_key import QdrantAccessKey
from sutler.qdrant.check import check
from sutler.qdrant.cluster.controller import ClusterController
from sutler.runtime.service import Service

SERVICE = Service(
    name="qdrant",
    groups={"qdrant": (ClusterController, AccessKeyController)},
    check=check,
    edit_kinds=(QdrantAccessKey,),
)
