"""The output formats. Each turns one result into text, so that output can stream."""

import json
import re
from collections.abc import Callable

from .result import Result
from .table import as_table, printable

# JSON allows these raw, but many readers of JSON Lines would end the line at them.
_LINE_BREAKS = re.compile("[\x85\u2028\u2029]")


def as_json(result: Result) -> str:
    """Return one line of JSON."""
    line = json.dumps(result.to_json(), ensure_ascii=False)
    return _LINE_BREAKS.sub(lambda match: f"\\u{ord(match[0]):04x}", line) + "\n"


def as_summary(result: Result) -> str:
    """Return a line for each template, led by the document's id."""
    return "".join(f"{printable(result.id)}: {printable(line)}\n" for line in result.summary)


FORMATS: dict[str, Callable[[Result], str]] = {
    "table": as_table,
    "json": as_json,
    "summary": as_summary,
    "turtle": Result.turtle,
}
