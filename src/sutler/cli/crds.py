"""`sutler crds`"""

from sutler import catalog
from sutler.cli.selection import ControllersFlag, selected
from sutler.kube.crd import crd
from sutler.kube.manifests import dump


def command(controllers: ControllersFlag = "all") -> None:
    """Print the CustomResourceDefinitions, for `kubectl apply --server-side -f -`."""
    print(dump(map(crd, catalog.kinds(selected(controllers)))), end="")
