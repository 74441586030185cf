"""`sutler credentials`"""

from sutler.cli import output as out
from sutler.cli.kubectl import AllNamespaces, Kubeconfig, KubeContext, Namespace, Output, in_cluster
from sutler.inspection.inventory import Credential, credentials
from sutler.inspection.lister import Lister
from sutler.kube.client import KubeClient


def command(
    namespace: Namespace = None,
    all_namespaces: AllNamespaces = False,
    output: Output = None,
    context: KubeContext = None,
    kubeconfig: Kubeconfig = None,
) -> None:
    """List every credential: its scope, age, expiry, next rotation and users."""

    async def job(kube: KubeClient, namespace: str) -> None:
        lister = Lister(kube, None if all_namespaces else namespace)
        found = await credentials(lister)
        if output:
            out.print_data({"items": [credential.to_json() for credential in found]}, output)
        elif found:
            _print(found, all_namespaces)
        else:
            print("No credentials found" + ("." if all_namespaces else f" in namespace {namespace}; try -A."))
        out.warn_hidden(lister.hidden)

    in_cluster(job, kubeconfig, context, namespace)


def _print(found: list[Credential], with_namespace: bool) -> None:
    first = 0 if with_namespace else 1
    head: tuple[str, ...] = ("NAMESPACE", "RESOURCE", "SERVICE", "AGE", "EXPIRES", "ROTATES")[first:]
    rows = [_cells(each)[first:] for each in found]
    if not out.fits([head, *rows]):  # the kind tells the service
        head, *rows = ((*cells[:-4], *cells[-3:]) for cells in (head, *rows))
    sizes = out.widths([head, *rows])
    out.row(head, sizes, "bold")
    for credential, cells in zip(found, rows, strict=True):
        out.row(cells, sizes)
        out.paragraph(f"Secret {credential.secret}: {credential.scope}", "    ", "dim")
        if credential.used_by:
            out.paragraph(f"used by {', '.join(credential.used_by)}", "    ", "dim")
        if not credential.revocable:
            out.paragraph("cannot be revoked: it still works after a deletion or rotation", "    ", "yellow")
        if credential.ended_at:
            out.paragraph("revoked, and the new one is not issued yet", "    ", "red")
        if credential.previous:
            out.paragraph(f"{len(credential.previous)} earlier, not yet revoked", "    ", "yellow")


def _cells(credential: Credential) -> tuple[str, ...]:
    return (
        credential.namespace,
        f"{credential.kind.lower()}/{credential.name}",
        credential.service,
        out.span(credential.issued_at),
        out.until(credential.expires_at),
        out.until(credential.next_rotation),
    )
