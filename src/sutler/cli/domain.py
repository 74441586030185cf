"""The flag `--cluster-domain`."""

import re
from typing import Annotated

import typer

from sutler.kube.model import DNS_LABEL


def _domain(text: str) -> str:
    domain = text.strip().strip(".").lower()
    if not re.fullmatch(f"{DNS_LABEL}([.]{DNS_LABEL})*", domain):
        raise typer.BadParameter("must be a DNS name, such as cluster.local")
    return domain


ClusterDomainFlag = Annotated[
    str, typer.Option(help="The cluster's DNS domain: the kubelet's clusterDomain.", callback=_domain)
]
