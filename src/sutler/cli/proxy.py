"""`sutler proxy`"""

from typing import Annotated, Any, Literal

import typer

from sutler.cli.settings import from_flags, with_flags
from sutler.s3 import contract
from sutler.s3.proxy.settings import ProxySettings
from sutler.s3.proxy.supervisor import run_proxy
from sutler.s3.proxy.worker import Options


@with_flags([ProxySettings])
def command(
    namespace: Annotated[str, typer.Option(help="The namespace of the S3 Secrets.")] = contract.NAMESPACE,
    kubeconfig: Annotated[str | None, typer.Option(help="Use this file, even inside a cluster.")] = None,
    context: Annotated[str | None, typer.Option(help="The kubeconfig context to use.")] = None,
    log_level: Annotated[Literal["debug", "info", "warning", "error"], typer.Option()] = "info",
    **flags: Any,
) -> None:
    """Run the S3 proxy."""
    settings = from_flags(ProxySettings, flags)
    assert isinstance(settings, ProxySettings)
    run_proxy(Options(namespace, kubeconfig, context, log_level, settings))
