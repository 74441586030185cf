"""The two INI dialects that Barbican reads: oslo.config's and PasteDeploy's.

Whatever a name or value holds, it comes back as that one name or value, or rendering is refused.
"""

import re
from collections.abc import Callable, Mapping

Sections = dict[str, dict[str, str]]

# Written so that Python, CEL and OpenAPI read them alike.
SECTION_PATTERN = r"^[A-Za-z0-9_][A-Za-z0-9_.:-]*$"
OPTION_PATTERN = r"^[A-Za-z0-9_][A-Za-z0-9_.-]*$"
LINE_PATTERN = r"^[^\r\n\x00]*$"


class IniError(ValueError):
    """Names the place, never the value, which may be secret."""


def literal(text: str) -> str:
    r"""Keeps oslo.config from expanding `$name`, which it does in files and in the environment alike.

    `$$` would not do: after a backslash, its first half is itself taken for an escape.
    """
    return text.replace("$", r"\$")


def unescaped(text: str) -> str:
    """Undoes `literal`."""
    return text.replace(r"\$", "$")


def read_section(text: str, section: str) -> dict[str, str]:
    """Returns the options of one section of a rendered oslo.config file."""
    body = f"\n{text}".partition(f"\n[{section}]\n")[2].partition("\n[")[0]
    pairs = (line.partition("=") for line in body.split("\n") if "=" in line)
    return {option.strip(): unescaped(value.strip()) for option, _, value in pairs}


def merge(*layers: Mapping[str, Mapping[str, str]]) -> Sections:
    """Later layers win. Like oslo.config, this ignores the case of section names other than DEFAULT."""
    merged: Sections = {}
    for layer in layers:
        for section, options in layer.items():
            merged.setdefault(section_name(section), {}).update(options)
    return merged


def section_name(name: str) -> str:
    return name if name == "DEFAULT" else name.lower()


def render_oslo(sections: Sections) -> str:
    return _render(sections, _oslo_value, OPTION_PATTERN)


def render_paste(sections: Sections) -> str:
    # The options of a URL map are paths.
    return _render(sections, lambda value: value.replace("%", "%%"), rf"{OPTION_PATTERN}|^/[a-z0-9]*$")


def _oslo_value(value: str) -> str:
    # The parser strips blanks, and then one pair of quotes.
    needs_quotes = value != value.strip() or value.startswith(("'", '"'))
    return literal(f'"{value}"' if needs_quotes else value)


def _render(sections: Sections, encode: Callable[[str], str], option_pattern: str) -> str:
    lines = []
    for section, options in sorted(sections.items()):
        if not re.fullmatch(SECTION_PATTERN, section):
            raise IniError(f"{section!r} is not a section name: use letters, digits and _ . : -")
        lines.append(f"[{section}]")
        for option, value in sorted(options.items()):
            if not re.fullmatch(option_pattern, option):
                raise IniError(
                    f"{option!r} in [{section}] is not an option name: use letters, digits and _ . -"
                )
            if not re.fullmatch(LINE_PATTERN, value):
                raise IniError(f"the value of [{section}] {option} has a line break: write it on one line")
            lines.append(f"{option} = {encode(value)}".rstrip())
        lines.append("")
    return "\n".join(lines)
