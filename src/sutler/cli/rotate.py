"""`sutler rotate`"""

import asyncio
from typing import Annotated

import typer

from sutler.cli import output as out
from sutler.cli.kubectl import Kubeconfig, KubeContext, Namespace, Output, Target, in_cluster
from sutler.errors import UserError
from sutler.inspection.lister import fetch_issuer
from sutler.inspection.rotate import Progress, rotate
from sutler.kube.client import KubeClient
from sutler.kube.duration import Duration


def command(
    target: Target,
    revoke_now: Annotated[
        bool, typer.Option("--revoke-now", help="Skip the overlap, as for a credential that has leaked.")
    ] = False,
    wait: Annotated[
        bool, typer.Option(help="Wait until the old credential is revoked, not just replaced.")
    ] = True,
    timeout: Annotated[str, typer.Option(help="How long to wait. A timeout does not stop it.")] = "15m",
    namespace: Namespace = None,
    output: Output = None,
    context: KubeContext = None,
    kubeconfig: Kubeconfig = None,
) -> None:
    """Replace a credential, and wait until the old one is revoked."""
    try:
        seconds = Duration(timeout).seconds or None
    except ValueError as error:
        raise UserError(f"--timeout {error}") from None
    steps: list[Progress] = []

    async def job(kube: KubeClient, namespace: str) -> None:
        issuer = await fetch_issuer(kube, target, namespace)
        async with asyncio.timeout(seconds):
            async for step in rotate(kube, issuer, revoke_now):
                steps.append(step)
                if not output:
                    out.paragraph(f"{step.stage}: {step.message}")
                if step.stage == "Issued" and not wait:
                    return

    try:
        in_cluster(job, kubeconfig, context, namespace)
    except TimeoutError:
        raise UserError(
            f"not finished after {timeout}; the rotation goes on, see `sutler credentials`"
        ) from None
    finally:
        if output and steps:
            out.print_data({"steps": [step.to_json() for step in steps]}, output)
