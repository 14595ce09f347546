"""One row for each fill, so that every scenario shares the same columns."""

import csv
import io
from collections.abc import Iterable

from ..result import Result
from . import Format

_COLUMNS = (
    *("document", "template", "scenario", "status", "confidence", "slot", "text", "value"),
    *("currency", "begin", "end", "entity", "evidence"),
)


def as_text(cell: object) -> object:
    """Keep a spreadsheet from running a document's words as a formula."""
    risky = isinstance(cell, str) and cell.lstrip().startswith(("=", "+", "-", "@"))
    return f"'{cell}" if risky else cell


def _table(rows: Iterable[Iterable[object]]) -> str:
    text = io.StringIO()
    csv.writer(text).writerows(map(as_text, row) for row in rows)
    return text.getvalue()


def _render(result: Result) -> str:
    return _table(
        (
            *(result.id, template.iri, template.scenario, template.status, template.confidence),
            *(slot, fill.text, fill.value, fill.currency, fill.begin, fill.end, fill.entity),
            " ".join(" ".join(evidence.text.split()) for evidence in template.evidence),
        )
        for template in result.templates
        for slot, fills in template.slots.items()
        for fill in fills
    )


FORMAT = Format(_render, opening=_table([_COLUMNS]))
