"""The default output: what was found, laid out for a person to read."""

import shutil
import textwrap
from collections import Counter

from lasie.queries.records import Fill, Template

from ..result import Result
from ..terminal import printable
from . import Format

_HEADINGS = {
    "PERSON": "people",
    "ORGANIZATION": "organisations",
    "LOCATION": "places",
    "DATE": "dates",
    "TIME": "times",
    "MONEY": "money",
    "PERCENT": "percentages",
    "ADDRESS": "addresses",
}
_LABEL_WIDTH, _WIDEST, _NARROWEST = 15, 100, 40
_MOST_NAMES, _MOST_EVIDENCE = 15, 2


def _render(result: Result) -> str:
    """Return the templates with their evidence, and then the names."""
    width = max(min(shutil.get_terminal_size().columns, _WIDEST), _NARROWEST)
    count = len(result.templates)
    found = {0: "no templates", 1: "1 template"}.get(count, f"{count} templates")
    dated = f", {result.date}" if result.date else ""
    lines = [f"== {printable(result.id)}{dated}: {found} ".ljust(width, "="), ""]
    for template in result.templates:
        lines += [*_template(template, width), ""]
    rows = [
        *_names(result),
        *(("not analysed", f"[{s.begin}-{s.end}] {s.problem}") for s in result.problems),
    ]
    for label, text in rows:
        lines += _row(label, text, width)
    return "\n".join(lines) + "\n" * (2 if rows else 1)


def _row(label: str, text: str, width: int) -> list[str]:
    head = f"  {label:<{_LABEL_WIDTH - 1}} "
    return textwrap.wrap(
        printable(text),
        width,
        initial_indent=head,
        subsequent_indent=" " * len(head),
        break_on_hyphens=False,
    )


def _fill(fill: Fill) -> str:
    value = " ".join(str(part) for part in (fill.value, fill.currency) if part is not None)
    place = "" if fill.begin is None else f" [{fill.begin}-{fill.end}]"
    return fill.text + (f" ({value})" if value and value != fill.text else "") + place


def _template(template: Template, width: int) -> list[str]:
    title = f"{template.scenario}, {template.status}"
    lines = textwrap.wrap(
        printable(f"{title}: {template.summary}" if template.summary else title), width
    )
    for slot, fills in template.slots.items():
        lines += _row(slot, "; ".join(map(_fill, fills)), width)
    for evidence in template.evidence[:_MOST_EVIDENCE]:
        lines += _row("evidence", f'"{evidence.text}"', width)
    if (more := len(template.evidence) - _MOST_EVIDENCE) > 0:
        lines += _row("", f"and {more} more", width)
    return lines


def _names(result: Result) -> list[tuple[str, str]]:
    """List each thing once, by its fullest name."""
    rows = []
    for kind, heading in _HEADINGS.items():
        counts = Counter(printable(n.full_name) for n in result.names if n.type == kind)
        shown = [
            name if n == 1 else f"{name} (×{n})" for name, n in counts.most_common(_MOST_NAMES)
        ]
        if len(counts) > _MOST_NAMES:
            shown.append(f"and {len(counts) - _MOST_NAMES} more")
        if shown:
            rows.append((heading, "; ".join(shown)))
    return rows


FORMAT = Format(_render)
