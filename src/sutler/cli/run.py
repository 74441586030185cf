"""`sutler run`"""

import asyncio
import signal
from collections.abc import Sequence
from typing import Annotated, Any, Literal

import typer
import uvloop

from sutler import catalog
from sutler.cli.domain import ClusterDomainFlag
from sutler.cli.selection import ControllersFlag, selected
from sutler.cli.settings import from_flags, with_flags
from sutler.kube.access import Access, find_access
from sutler.runtime.controller import AnyController
from sutler.runtime.logs import configure_logs
from sutler.runtime.operator import Operator, Options


@with_flags(catalog.settings())
def command(
    controllers: ControllersFlag = "all",
    namespace: Annotated[str, typer.Option(help="The operator's own namespace.")] = Options.namespace,
    watch_namespaces: Annotated[
        str, typer.Option(help="Comma-separated. Its own is always watched.", show_default="all")
    ] = "",
    cluster_domain: ClusterDomainFlag = Options.cluster_domain,
    fixed_user_ids: Annotated[
        bool, typer.Option(help="Give servers' pods a user and groups. Turn it off on OpenShift.")
    ] = True,
    kubeconfig: Annotated[str | None, typer.Option(help="Use this file, even inside a cluster.")] = None,
    context: Annotated[str | None, typer.Option(help="The kubeconfig context to use.")] = None,
    health_address: Annotated[
        str, typer.Option(help="Where to serve /healthz, /readyz and /metrics.")
    ] = Options.health_address,
    leader_elect: Annotated[bool, typer.Option(help="Work only while holding the Lease.")] = True,
    lease_name: Annotated[
        str, typer.Option(help="Processes that run different controllers need different Leases.")
    ] = "sutler",
    log_level: Annotated[Literal["debug", "info", "warning", "error"], typer.Option()] = "info",
    **flags: Any,
) -> None:
    """Run the operator."""
    chosen = selected(controllers)
    options = Options(
        namespace=namespace,
        watch_namespaces=watch_namespaces.replace(",", " ").split(),
        cluster_domain=cluster_domain,
        fixed_user_ids=fixed_user_ids,
        health_address=health_address,
        lease=lease_name if leader_elect else None,
        settings=[from_flags(model, flags) for model in catalog.settings(chosen)],
        check_rbac=True,
    )
    configure_logs(log_level)
    uvloop.run(_run(chosen, find_access(kubeconfig, context), options))


async def _run(controllers: Sequence[AnyController], access: Access, options: Options) -> None:
    stop = asyncio.Event()
    for number in (signal.SIGTERM, signal.SIGINT):
        asyncio.get_running_loop().add_signal_handler(number, stop.set)
    await Operator(controllers, access, options, tasks=catalog.tasks(controllers)).run(stop)
