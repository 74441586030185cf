"""`sutler restore`"""

from sutler.cli import output as out
from sutler.cli.files import Filenames, read_manifests
from sutler.cli.kubectl import Kubeconfig, KubeContext, Output, in_cluster
from sutler.inspection.restore import restore


def command(
    filename: Filenames, output: Output = None, context: KubeContext = None, kubeconfig: Kubeconfig = None
) -> None:
    """Write a copy of the Secrets into a rebuilt cluster, before git is applied.

    Each resource then regains its keys and data when it arrives.
    """
    documents = read_manifests(filename)
    done = in_cluster(lambda kube, _: restore(kube, documents), kubeconfig, context, None)
    if output:
        out.print_data(done.to_json(), output)
        return
    out.paragraph(f"Secrets written: {len(done.written)}.")
    if done.kept:
        out.paragraph(f"Already there, and left alone: {', '.join(done.kept)}.")
    out.paragraph(f"Resources that regain their keys when you apply them: {len(done.awaited)}.")
