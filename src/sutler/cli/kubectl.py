"""The flags shared with kubectl, and the client that they configure."""

from collections.abc import Awaitable, Callable
from typing import Annotated, Literal, TypeVar

import typer
import uvloop

from sutler.inspection.names import spellings
from sutler.kube.access import find_access
from sutler.kube.client import KubeClient

T = TypeVar("T")

Format = Literal["json", "yaml"] | None


def _complete_kind(incomplete: str) -> list[str]:
    return [f"{name}/" for name in spellings() if name.startswith(incomplete) and "." not in name]


Target = Annotated[
    list[str],
    typer.Argument(metavar="KIND/NAME", help="Such as natsuser/app.", autocompletion=_complete_kind),
]
Namespace = Annotated[
    str | None, typer.Option("--namespace", "-n", help="Defaults to that of the kubeconfig context.")
]
AllNamespaces = Annotated[bool, typer.Option("--all-namespaces", "-A", help="Look in every namespace.")]
KubeContext = Annotated[str | None, typer.Option("--context", help="The kubeconfig context to use.")]
Kubeconfig = Annotated[str | None, typer.Option("--kubeconfig", help="The kubeconfig file to use.")]
Output = Annotated[Format, typer.Option("--output", "-o", help="Print JSON or YAML.")]


def in_cluster(
    job: Callable[[KubeClient, str], Awaitable[T]],
    kubeconfig: str | None,
    context: str | None,
    namespace: str | None,
) -> T:
    """Runs `job` with a client that has the caller's permissions, and the namespace to work in."""

    async def run() -> T:
        async with KubeClient(find_access(kubeconfig, context)) as kube:
            return await job(kube, namespace or (await kube.access.login()).namespace)

    return uvloop.run(run())
