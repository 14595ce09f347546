"""Which reader takes a file. A reader, with its library, is imported only when it is used."""

import importlib
import re
from collections.abc import Callable, Iterator
from pathlib import PurePath
from typing import NamedTuple

from lasie.ontology.errors import InputError

from ..document import Document
from ..lexical.layout import MESSAGE_ID
from .lines import Source


class Format(NamedTuple):
    module: str
    suffixes: str
    media_types: str
    function: str = "read"

    def read(self, source: Source) -> Iterator[Document | InputError]:
        """Yield a source's documents, or in their places the reasons why they cannot be read."""
        module = importlib.import_module(f"{__package__}.{self.module}")
        reader: Callable[[Source], Iterator[Document | InputError]] = getattr(module, self.function)
        return reader(source)


PLAIN = Format("plain", "", "text/plain")
JSON_LINES = Format(
    "jsonl", ".jsonl .ndjson", "application/jsonl application/x-ndjson application/jsonlines"
)
SGML = Format("sgml", ".sgm .sgml", "text/sgml application/sgml")
MUC4 = Format("muc4", ".muc4", "")
PDF = Format("pdf", ".pdf", "application/pdf")
MBOX = Format("mail", ".mbox .mbx", "application/mbox", "read_mbox")
FORMATS = (
    *(PLAIN, JSON_LINES, SGML, MUC4, PDF, MBOX),
    Format("table", ".csv .tsv", "text/csv text/tab-separated-values"),
    Format("markdown", ".md .markdown", "text/markdown text/x-markdown"),
    Format("web_page", ".html .htm .xhtml", "text/html application/xhtml+xml"),
    Format("xml", ".xml .rss .atom", "application/xml text/xml application/rss+xml"),
    Format("mail", ".eml", "message/rfc822"),
    Format(
        "word", ".docx", "application/vnd.openxmlformats-officedocument.wordprocessingml.document"
    ),
)
BY_SUFFIX = {suffix: each for each in FORMATS for suffix in each.suffixes.split()}
BY_MEDIA_TYPE = {kind: each for each in FORMATS for kind in each.media_types.split()}
TEXT_SUFFIXES = frozenset({".txt", ".text", ""})

_SGML_OPENING = re.compile(r"<(?:DOC|REUTERS)[\s>]|<!DOCTYPE lewis", re.IGNORECASE)
_BINARY = re.compile(
    r"%PDF-|PK\x03\x04|.PNG\r|GIF8[79]a|\udcff\udcd8\udcff|\x1f\udc8b|\udcd0\udccf"
)


def suffix_of(name: str) -> str:
    """Return the extension that says what a file holds, once it is unpacked."""
    return PurePath(name.lower().removesuffix(".gz")).suffix


def format_by_opening(opening: str, *, piped: bool) -> Format:
    """Choose for a file whose name does not say: the MUC collections have no extensions.

    Raises:
        InputError: The file is of a well-known binary kind.
    """
    if _BINARY.match(opening):
        raise InputError("a binary file, not text; of those, lasie reads *.pdf, *.docx and *.gz")
    if _SGML_OPENING.match(opening):
        return SGML
    if MESSAGE_ID.match(opening):
        return MUC4
    return JSON_LINES if piped and opening.startswith('{"') else PLAIN
