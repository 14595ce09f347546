"""A sentence for each template, led by its document's id."""

from ..result import Result
from ..terminal import printable
from . import Format


def _render(result: Result) -> str:
    return "".join(f"{printable(result.id)}: {printable(line)}\n" for line in result.summary)


FORMAT = Format(_render)
