"""Two small kinds, for testing the layers beneath the real ones."""

from typing import Annotated, Literal

from pydantic import Field

from sutler.credentials.status import IssuerStatus
from sutler.kube.crd import crd
from sutler.kube.duration import Duration, PositiveDuration, comparable_in_cel
from sutler.kube.markers import IMMUTABLE, LIST_SET, Rule
from sutler.kube.model import Kind, Model, Name
from sutler.kube.quantity import Bytes, Quantity
from sutler.kube.resource import Resource

GROUP = "test.sutler.dev"


class Options(Model):
    loud: bool = True


class WidgetSpec(Model):
    admission = (
        Rule("!(has(self.size) && has(self.share))", "set size or share, not both", ".share"),
        Rule(
            f"!has(self.every) || {comparable_in_cel('self.every')} <= {comparable_in_cel('self.timeout')}",
            "must not be longer than timeout",
            ".every",
        ),
    )

    text: str = ""
    """What the widget
    says."""
    mode: Literal["Work", "Stall", "Fail", "Crash", "Hang"] = "Work"
    part: Name | None = None
    secret: Name | None = None
    serial: Annotated[int | None, IMMUTABLE] = None
    every: Duration | None = None
    timeout: PositiveDuration = Duration("48h")
    size: Bytes | None = None
    share: Quantity | None = None
    tags: Annotated[list[Name], Field(max_length=8), LIST_SET] = Field(default_factory=list)
    options: Options = Options()


class WidgetStatus(IssuerStatus):
    said: str | None = None


class Widget(Kind):
    """A thing to test with."""

    resource = Resource(GROUP, "v1", "Widget", "widgets")

    spec: WidgetSpec
    status: WidgetStatus = WidgetStatus()


class PartSpec(Model):
    text: str = ""
    noise: int = 0
    widget: Name | None = None


class Part(Kind):
    resource = Resource(GROUP, "v1", "Part", "parts")

    spec: PartSpec


def install(plane):
    plane.install_crds([crd(Widget), crd(Part)])


def widget(name="w", annotations=None, **spec):
    metadata = {"name": name, "annotations": annotations or {}}
    return {"apiVersion": f"{GROUP}/v1", "kind": "Widget", "metadata": metadata, "spec": spec}


def part(name="p", **spec):
    return {"apiVersion": f"{GROUP}/v1", "kind": "Part", "metadata": {"name": name}, "spec": spec}
