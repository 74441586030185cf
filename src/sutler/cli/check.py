"""`sutler check`"""

from typing import Annotated

import typer

from sutler.cli import output as out
from sutler.cli.kubectl import Kubeconfig, KubeContext, Namespace, Output, Target, in_cluster
from sutler.inspection.check import CheckResult, check
from sutler.inspection.lister import fetch_issuer
from sutler.kube.client import KubeClient


def command(
    target: Target,
    address: Annotated[
        str | None, typer.Option(help="Reach the service at this URL, such as that of a port-forward.")
    ] = None,
    namespace: Namespace = None,
    output: Output = None,
    context: KubeContext = None,
    kubeconfig: Kubeconfig = None,
) -> None:
    """Try a credential against the real service. Exits with 1 unless it works."""

    async def job(kube: KubeClient, namespace: str) -> CheckResult:
        return await check(kube, await fetch_issuer(kube, target, namespace), address)

    result = in_cluster(job, kubeconfig, context, namespace)
    if output:
        out.print_data(result.to_json(), output)
    else:
        out.paragraph(f"{'Works' if result.works else 'Failed'}: {result.message}")
    raise typer.Exit(not result.works)
