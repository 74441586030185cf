"""`sutler why`"""

from rich.text import Text

from sutler.cli import output as out
from sutler.cli.kubectl import Kubeconfig, KubeContext, Namespace, Output, Target, in_cluster
from sutler.inspection.causes import Explanation, Node, explain
from sutler.inspection.lister import key_for
from sutler.inspection.names import parse_target
from sutler.kube.client import KubeClient


def command(
    target: Target,
    namespace: Namespace = None,
    output: Output = None,
    context: KubeContext = None,
    kubeconfig: Kubeconfig = None,
) -> None:
    """Show what a resource depends on, why it is not ready, and how to fix that."""

    async def job(kube: KubeClient, namespace: str) -> Explanation:
        kind, name = parse_target(target)
        return await explain(kube, kind, key_for(kind, namespace, name))

    explanation = in_cluster(job, kubeconfig, context, namespace)
    if output:
        out.print_data(explanation.to_json(), output)
    else:
        print_explanation(explanation)


def print_explanation(explanation: Explanation) -> None:
    home = explanation.tree.namespace
    _print_tree(explanation.tree, home, "", "")
    for title, causes in (("Root cause", explanation.causes), ("Warnings", explanation.warnings)):
        if causes:
            print(f"\n{title}:")
        for cause in causes:
            out.paragraph(f"{_qualified(cause.resource, cause.namespace, home)}: {cause.message}", "  ")
    if not explanation.causes and not explanation.warnings:
        print("\nNothing is wrong.")


def _print_tree(node: Node, above: str, branch: str, trunk: str) -> None:
    """A namespace is named where it differs from the one `above`."""
    note = " (see above)" if node.repeated else f" ({node.reason})" if node.is_problem and node.reason else ""
    name, state = (
        _tree_lines(branch) + _qualified(node.label, node.namespace, above),
        out.state(node.state) + note,
    )
    indent = _tree_lines(trunk + ("│ " if node.needs else "  "))
    out.console.print(Text.assemble(name, "  " if out.fits([(name, state.plain)]) else f"\n{indent}", state))
    if node.state in ("Unknown", "Suspended"):
        out.paragraph(node.message, indent, "dim")
    for need in node.needs:
        last = need is node.needs[-1]
        branch, below = ("└─ ", "   ") if last else ("├─ ", "│  ")
        _print_tree(need, node.namespace or above, trunk + branch, trunk + below)


def _tree_lines(lines: str) -> str:
    return lines.translate(str.maketrans("└├│─", "`||-")) if out.console.options.ascii_only else lines


def _qualified(label: str, namespace: str, home: str) -> str:
    return label if namespace in ("", home) else f"{label} in {namespace}"
