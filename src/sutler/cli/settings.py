"""Turns the controllers' settings models into flags, so that no service has to be named here."""

import inspect
from collections.abc import Callable, Iterable, Mapping
from typing import Annotated, Any, TypeVar, get_origin

import typer
from pydantic import ValidationError
from pydantic.alias_generators import to_snake

from sutler.errors import UserError
from sutler.kube.model import Model

F = TypeVar("F", bound=Callable[..., None])


def with_flags(models: Iterable[type[Model]]) -> Callable[[F], F]:
    """Adds a flag per field, passed in the command's `**kwargs`. A list is a flag that repeats."""

    def decorate(command: F) -> F:
        signature = inspect.signature(command)
        own = [each for each in signature.parameters.values() if each.kind is not each.VAR_KEYWORD]
        added = [_parameter(model, name) for model in models for name in model.model_fields]
        command.__signature__ = signature.replace(parameters=own + added)  # type: ignore[attr-defined]
        command.__annotations__ = {each.name: each.annotation for each in own + added}
        return command

    return decorate


def from_flags(model: type[Model], flags: Mapping[str, Any]) -> Model:
    given = {name: flags[name] for name in model.model_fields if flags[name] is not None}
    try:
        return model.model_validate(given)
    except ValidationError as error:
        fault = error.errors()[0]
        flag = f"--{to_snake(str(fault['loc'][0])).replace('_', '-')}: " if fault["loc"] else ""
        raise UserError(flag + fault["msg"].removeprefix("Value error, ")) from None


def _parameter(model: type[Model], name: str) -> inspect.Parameter:
    field = model.model_fields[name]
    default = field.get_default(call_default_factory=True)
    repeats = get_origin(field.annotation) in (list, tuple)
    written: object = bool | None if field.annotation is bool else list[str] | None if repeats else str | None
    shown = ", ".join(map(str, default)) if repeats else default
    option = typer.Option(
        help=" ".join((model.description_of(name) or "").split()), show_default=str(shown) if shown else False
    )
    return inspect.Parameter(
        name, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=Annotated[written, option]
    )
