"""`sutler manifests`"""

import re
from typing import Annotated

import typer

from sutler import catalog, install
from sutler.cli.domain import ClusterDomainFlag
from sutler.errors import UserError
from sutler.kube.manifests import dump
from sutler.kube.model import DNS_LABEL
from sutler.runtime.operator import Options


def command(
    image: Annotated[
        str | None, typer.Option(help="Sutler's image in your registry.", show_default="sutler:VERSION")
    ] = None,
    services: Annotated[str, typer.Option(help="Comma-separated.")] = ",".join(catalog.SERVICES),
    namespace: Annotated[
        str, typer.Option("--namespace", "-n", help="The operator's own namespace.")
    ] = Options.namespace,
    s3_namespace: Annotated[str, typer.Option(help="A namespace only for S3 Secrets.")] = "sutler-s3",
    cluster_domain: ClusterDomainFlag = Options.cluster_domain,
    removable: Annotated[
        bool,
        typer.Option("--removable", help="Leave out the CRDs and namespaces, for `kubectl delete -f -`."),
    ] = False,
) -> None:
    """Print a whole install, for `kubectl apply --server-side -f -`."""
    chosen = sorted(set(services.lower().replace(",", " ").split()))
    if not chosen or not set(chosen) <= set(catalog.SERVICES):
        raise UserError(f"--services: cannot use {services!r}; choose from {', '.join(catalog.SERVICES)}")
    for flag, name in (("--namespace", namespace), ("--s3-namespace", s3_namespace)):
        if len(name) > 63 or not re.fullmatch(DNS_LABEL, name):
            raise UserError(f"{flag}: {name!r} cannot name a namespace; use up to 63 of a-z, 0-9 and -")
    if "s3" in chosen and namespace == s3_namespace:
        raise UserError("--s3-namespace: the proxy may read every Secret there, so it cannot be --namespace")
    if image is not None and not re.fullmatch(r"\w[-\w./:@]*", image):
        raise UserError(f"--image: {image!r} is not an image; write it as REGISTRY/NAME:TAG")
    objects = install.objects(chosen, namespace, s3_namespace, image, cluster_domain)
    print(dump(obj for obj in objects if not (removable and install.holds_data(obj))), end="")
