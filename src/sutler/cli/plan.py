"""`sutler plan`"""

from collections import Counter

import typer
from rich.text import Text

from sutler.cli import output as out
from sutler.cli.files import Filenames, read_manifests
from sutler.cli.kubectl import Kubeconfig, KubeContext, Namespace, Output, in_cluster
from sutler.inspection.plan import PlannedChange, plan

EXIT_DATA_LOSS = 3

_STYLES = {"create": "green", "update": "yellow", "refused": "red"}


def command(
    filename: Filenames,
    namespace: Namespace = None,
    output: Output = None,
    context: KubeContext = None,
    kubeconfig: Kubeconfig = None,
) -> None:
    """Show what applying manifests would do. Changes nothing.

    Exits with 3 if data would be lost, else with 1 if anything would be refused.
    """
    documents = read_manifests(filename)
    steps = in_cluster(
        lambda kube, namespace: plan(kube, documents, namespace), kubeconfig, context, namespace
    )
    loses_data = any(effect.loses_data for step in steps for effect in step.effects)
    if output:
        out.print_data({"losesData": loses_data, "items": [step.to_json() for step in steps]}, output)
    else:
        _print(steps, loses_data)
    raise typer.Exit(EXIT_DATA_LOSS if loses_data else any(step.action == "refused" for step in steps))


def _print(steps: list[PlannedChange], loses_data: bool) -> None:
    for step in steps:
        where = f" in {step.namespace}" if step.namespace and step.action != "skipped" else ""
        name = out.printable(f"{step.kind.lower()}/{step.name}{where}")
        out.console.print(Text.assemble((step.action.ljust(11), _STYLES.get(step.action, "dim")), name))
        if step.action == "refused":
            out.paragraph(f"{step.origin}: {step.message}", "    ")
        if step.changed:
            out.paragraph(f"changes {', '.join(step.changed)}", "    ", "dim")
        for effect in step.effects:
            mark, style = ("DATA LOSS: ", "bold red") if effect.loses_data else ("", "")
            out.paragraph(mark + effect.text, "    ", style)
    counts = ", ".join(
        f"{count} {action}" for action, count in Counter(step.action for step in steps).items()
    )
    print(f"\n{counts}." + (" Data would be lost." if loses_data else ""))
