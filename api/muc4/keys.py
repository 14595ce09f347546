"""Read MUC-4 template files, whether keys or responses."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field

from lasie.ontology.errors import InputError

_SLOT = re.compile(r"(\d{1,2})\.\s+[A-Z ]+: [A-Z]+(?: [A-Z]+)*(?:\s{2,}|\t|\s*$)(.*)")
_STRING = re.compile(r'"((?:[^"\\]|\\.)*)"')
_ALTERNATIVE = re.compile(r"\s*/\s*")
_IDENTIFIER, _NUMBER, _LAST = 0, 1, 24


@dataclass(frozen=True)
class Fill:
    """Any of `values` is right. `referents` are the strings of the fill that it is about."""

    values: tuple[str, ...]
    referents: tuple[str, ...] = ()
    optional: bool = False


@dataclass
class Template:
    slots: dict[int, list[Fill]] = field(default_factory=dict)
    optional: bool = False


def is_template_file(opening: str) -> bool:
    """Say whether a file's first line that is no comment is slot 0."""
    return bool(re.match(r"(?:\s*;.*\n)*\s*0\.\s+MESSAGE: ID", opening))


def _strings(text: str) -> tuple[str, ...]:
    return tuple(found.replace('\\"', '"') for found in _STRING.findall(text) if found != "-")


def _fill(text: str) -> Fill:
    optional, text = text.startswith("?"), text.lstrip("? ")
    # A colon before a quotation mark opens the referent; any other is part of a place.
    masked = _STRING.sub(lambda string: '"' + "_" * len(string[1]) + '"', text)
    colon = re.search(r':\s*"', masked)
    own, about = (text[: colon.start()], text[colon.start() :]) if colon else (text, "")
    plain = (part.strip() for part in _ALTERNATIVE.split(own))
    bare = (part[1:-1] if part[:1] == "(" and part[-1:] == ")" else part for part in plain)
    return Fill(_strings(own) if '"' in own else tuple(bare), _strings(about), optional)


def read_templates(lines: Iterable[str], label: str) -> dict[str, list[Template]]:
    """Return each message's templates. An irrelevant message has none.

    Raises:
        InputError: A line is not a slot, a further fill or a comment.
    """
    messages: dict[str, list[Template]] = {}
    templates: list[Template] | None = None
    current, slot = Template(), _IDENTIFIER
    for number, line in enumerate(lines, 1):
        if not line.strip() or line.lstrip().startswith(";"):
            continue
        labelled = _SLOT.fullmatch(line.rstrip())
        slot, text = (int(labelled[1]), labelled[2].strip()) if labelled else (slot, line.strip())
        if labelled and slot == _IDENTIFIER and text:
            templates, current = messages.setdefault(text.split()[0], []), Template()
        elif templates is None or slot > _LAST or not (labelled or line[0].isspace()):
            raise InputError(
                f"{label}:{number}: not a slot of a MUC-4 template, nor a further fill"
            )
        elif slot == _NUMBER:
            current.optional = "OPTIONAL" in text
            templates += [current] * (text != "*")
        elif text not in {"-", "*", ""} and (fill := _fill(text)).values:
            current.slots.setdefault(slot, []).append(fill)
    return messages
