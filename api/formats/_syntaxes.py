"""Keep a document's text intact, and inert, in syntaxes that would change it or act on it."""

import csv
import io
import re
from collections.abc import Iterable
from xml.parsers import expat

from ..store.errors import SyntaxUnfitError

# What a spreadsheet would run as a formula. A plain number with a sign is not one.
_FORMULA = re.compile(r"(?![+-][\d.]+(?:[eE][+-]?\d+)?\Z)(?:\s*[=+\-@]|[\t\r])")
# Oxigraph names a node's element after its class, even one like `noun#47` that is no XML name.
_NAMELESS_NODE = re.compile(
    rb'\n\t<oxprefix: xmlns:oxprefix=("[^"]*") ([^>]*)>(.*?)</oxprefix:>', re.DOTALL
)
_PLAIN_NODE = rb"\n\t<rdf:Description \2>\n\t\t<rdf:type rdf:resource=\1/>\3</rdf:Description>"
_FIELD = re.compile(r'(?P<quote>")(?P<quoted>(?:[^"]++|"")*+)"|[^,\r\n]++')


def inert(cell: object) -> object:
    """Lead a cell with an apostrophe if a spreadsheet would take it for a formula."""
    return f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell


def csv_line(cells: Iterable[object]) -> str:
    """Return a row of CSV whose cells are inert."""
    line = io.StringIO()
    csv.writer(line).writerow(map(inert, cells))
    return line.getvalue()


def checked_xml(data: bytes) -> bytes:
    """Return XML whose carriage returns survive a parser.

    Raises:
        SyntaxUnfitError: It has a character or a name that XML forbids.
    """
    data = _NAMELESS_NODE.sub(_PLAIN_NODE, data).replace(b"\r", b"&#13;")
    try:
        expat.ParserCreate(namespace_separator=" ").Parse(data, True)
    except expat.ExpatError:
        raise SyntaxUnfitError(
            "XML cannot hold a character or property name in this result, such as a form feed;"
            " ask for Turtle, JSON-LD or JSON"
        ) from None
    return data


def _inert_field(field: re.Match[str]) -> str:
    return f'"{inert(field["quoted"])}"' if field["quote"] else str(inert(field[0]))


def made_safe(data: bytes, media_type: str) -> bytes:
    """Apply to finished output whichever of these its media type needs."""
    if media_type.endswith("xml"):
        return checked_xml(data)
    if media_type == "text/csv":
        return _FIELD.sub(_inert_field, data.decode()).encode()
    return data
