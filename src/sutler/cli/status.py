"""`sutler status`"""

from collections import Counter

from rich.text import Text

from sutler import catalog
from sutler.cli import output as out
from sutler.cli.kubectl import AllNamespaces, Kubeconfig, KubeContext, Namespace, Output, in_cluster
from sutler.inspection.lister import Lister
from sutler.inspection.state import ResourceState, state_of
from sutler.kube.client import KubeClient


def command(
    namespace: Namespace = None,
    all_namespaces: AllNamespaces = False,
    output: Output = None,
    context: KubeContext = None,
    kubeconfig: Kubeconfig = None,
) -> None:
    """Show every resource at a glance, problems first."""

    async def job(kube: KubeClient, namespace: str) -> None:
        lister = Lister(kube, None if all_namespaces else namespace)
        found = [state_of(kind, manifest) for kind, manifest in await lister.manifests(catalog.kinds())]
        found.sort(key=lambda resource: resource.order)
        if output:
            out.print_data({"items": [resource.to_json() for resource in found]}, output)
        elif found:
            print_states(found, all_namespaces)
        else:
            print("No resources found" + ("." if all_namespaces else f" in namespace {namespace}; try -A."))
        out.warn_hidden(lister.hidden)

    in_cluster(job, kubeconfig, context, namespace)


def print_states(found: list[ResourceState], with_namespace: bool) -> None:
    first = 0 if with_namespace else 1
    head = ("NAMESPACE", "RESOURCE", "STATE", "REASON")[first:]
    rows = [(each.namespace, each.label, each.state, each.reason)[first:] for each in found]
    wide = out.fits([head, *rows])
    columns = len(head) if wide else -1  # the reason then goes before the message
    sizes = out.widths([head, *rows])[:columns]
    out.row(head[:columns], sizes, "bold")
    for resource, cells in zip(found, rows, strict=True):
        shown: list[str | Text] = [*cells[:-2], out.state(resource.state), resource.reason]
        out.row(shown[:columns], sizes)
        if resource.state != "Ready":
            out.paragraph(
                resource.message if wide else f"{resource.reason}: {resource.message}", "    ", "dim"
            )
        for warning in resource.warnings or ():
            out.paragraph(f"Warning: {warning}", "    ", "yellow")
    counts = ", ".join(f"{count} {state}" for state, count in Counter(each.state for each in found).items())
    warned = sum(bool(each.warnings) for each in found)
    print(f"\n{counts}; {warned} with warnings." if warned else f"\n{counts}.")
    if (worst := found[0]).is_problem:
        where = f" -n {worst.namespace}" if worst.namespace else ""
        words = "For the root cause:", f"sutler why{where} {worst.label}"
        print(*words, sep=" " if out.fits([words]) else "\n  ")
