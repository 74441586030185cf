"""Reads and writes a policy.yaml."""

from collections.abc import Mapping

import yaml

MAX_BYTES = 256 * 1024


class PolicyError(ValueError):
    pass


def render_policy(rules: Mapping[str, str]) -> str:
    """All quoted, so that a rule such as `!` stays text. Not JSON, which oslo.policy has deprecated."""
    return yaml.safe_dump(dict(rules), default_style='"', width=MAX_BYTES)


def parse_policy(text: str) -> dict[str, str]:
    """A flat mapping of names to rules. Working on events, it never builds anything nested."""
    if len(text.encode()) > MAX_BYTES:
        raise PolicyError(f"larger than {MAX_BYTES // 1024} KiB; keep only the rules that you change")
    scalars: list[str] = []
    anchors: dict[str | None, str] = {}
    size, opened, inside = 0, False, False
    try:
        for event in yaml.parse(text, yaml.CSafeLoader):
            if isinstance(event, yaml.MappingStartEvent) and not opened:
                opened = inside = True
            elif isinstance(event, yaml.MappingEndEvent):
                inside = False
            elif isinstance(event, yaml.NodeEvent) and (value := _text(event, anchors, inside)) is not None:
                anchors[event.anchor] = value
                scalars.append(value)
                size += len(value)
            if size > MAX_BYTES:
                raise PolicyError(f"larger than {MAX_BYTES // 1024} KiB with its aliases written out")
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        raise PolicyError(f"line {line}: invalid YAML: {error.problem}") from None
    except yaml.YAMLError:
        raise PolicyError("not YAML text; save it as UTF-8") from None
    return dict(zip(scalars[::2], scalars[1::2], strict=True))


def _text(event: yaml.NodeEvent, anchors: dict[str | None, str], in_mapping: bool) -> str | None:
    """None for an empty document, such as a file of comments."""
    place = f"line {event.start_mark.line + 1}" if event.start_mark else "somewhere"
    if isinstance(event, yaml.AliasEvent) and event.anchor in anchors:
        return anchors[event.anchor]
    if isinstance(event, yaml.ScalarEvent) and not event.value and not in_mapping:
        return None
    if not isinstance(event, yaml.ScalarEvent) or not in_mapping:
        raise PolicyError(
            f'{place}: expected one mapping of names to text, as in "secrets:get": "role:admin"'
        )
    if not event.value:
        raise PolicyError(f'{place}: an empty rule lets everybody in; write "@" if you mean that')
    return event.value
