"""A pack's own tests: "Brayford Ltd was fined $2 million. => offender: Brayford Ltd"."""

import re
from collections.abc import Sequence
from itertools import permutations
from typing import NamedTuple

from lasie.ontology.errors import PackError
from lasie.ontology.graph import IRI
from lasie.ontology.vocabulary import PREFIXES
from lasie.queries.records import Template

EXAMPLE = IRI(PREFIXES["lasie"] + "example")

_NOTHING = frozenset({"", "nothing", "none", "no template"})
_FORM = 'write it as "Some text. => slot: fill; slot: fill", or "Some text. => nothing"'

Fills = list[tuple[str, str]]


class Example(NamedTuple):
    """A text, and the fills of each template that it must give. With none, it must give none."""

    text: str
    templates: list[Fills]


def parse_example(written: str) -> Example:
    """Take an example apart. Each `=>` opens a template.

    Raises:
        PackError: It does not have that form.
    """
    text, *parts = (part.strip() for part in written.split("=>"))
    if not text or not parts:
        raise PackError(f"has no {'=>' if text else 'text'}; {_FORM}")
    templates = []
    for part in parts:
        if part.lower().rstrip(".") not in _NOTHING:
            fills = [fill.partition(":") for fill in re.split(r";(?=\s*[^\s:;]+\s*:)", part)]
            if any(not colon or len(slot.split()) != 1 for slot, colon, _ in fills):
                raise PackError(f"has a fill without a slot; {_FORM}")
            templates.append([(slot.strip(), fill.strip(" ;\n")) for slot, _, fill in fills])
    return Example(text, templates)


def is_met(example: Example, found: Sequence[Template]) -> bool:
    """Say whether each expected template was found. Slots that it leaves out are free."""
    if not example.templates:
        return not found
    useful = [t for t in found if any(_has_fills(t, fills) for fills in example.templates)]
    return any(
        all(map(_has_fills, chosen, example.templates))
        for chosen in permutations(useful, len(example.templates))
    )


def _plain(text: str) -> str:
    return " ".join(text.casefold().split()).rstrip(".")


def _has_fills(template: Template, fills: Fills) -> bool:
    for slot, wanted in fills:
        found = [
            _plain(str(form))
            for fill in template.slots.get(slot, ())
            for form in (fill.text, fill.value)
            if form is not None
        ]
        if slot == "status" and not found:
            found = [template.status]
        if _plain(wanted) not in found if wanted else found:
            return False
    return True


def spell(template: Template) -> str:
    """Write a template's fills as an example would."""
    return "; ".join(f"{slot}: {f.text}" for slot, fills in template.slots.items() for f in fills)
