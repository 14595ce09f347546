"""One row for each fill, so that every scenario shares the same columns."""

from ..result import Result
from . import Format
from ._syntaxes import csv_line

_COLUMNS = (
    *("document", "template", "scenario", "status", "confidence", "slot", "text", "value"),
    *("currency", "begin", "end", "entity", "evidence"),
)


def _render(result: Result) -> str:
    rows = (
        (
            *(result.id, template.iri, template.scenario, template.status, template.confidence),
            *(slot, fill.text, fill.value, fill.currency, fill.begin, fill.end, fill.entity),
            " ".join(" ".join(evidence.text.split()) for evidence in template.evidence),
        )
        for template in result.templates
        for slot, fills in template.slots.items()
        for fill in fills
    )
    return "".join(map(csv_line, rows))


FORMAT = Format(_render, opening=csv_line(_COLUMNS))
