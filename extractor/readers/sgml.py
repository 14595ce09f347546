"""MUC-6 and Reuters-21578 SGML: many documents a file, and not well-formed XML.

A document's text is its headline, dateline and paragraphs, without tags and with entities decoded.
"""

import datetime
import html
import re
from collections.abc import Iterator
from contextlib import suppress

from lasie.ontology.errors import InputError

from ..document import MAX_CHARACTERS, Document
from .lines import Source

_OPENING = re.compile(r"<(?:DOC|REUTERS)[\s>]|<!DOCTYPE lewis", re.IGNORECASE)
_BOUNDARY = re.compile(r"(<(?:DOC|REUTERS)(?:\s[^<>]*)?>|</(?:DOC|REUTERS)\s*>)", re.IGNORECASE)
_PARAGRAPH = re.compile(r"</?p\s*>", re.IGNORECASE)
_TAG = re.compile(r"</?(?:s|ENAMEX|TIMEX|NUMEX|COREF|[be]_\w+)(?:\s[^<>]*)?>", re.IGNORECASE)
_ENTITY = re.compile(r"&#?\w{1,10};")
_PREFORMATTED = re.compile(r"^@", re.MULTILINE)
_DATE_FORMATS = ("%m/%d/%y", "%m/%d/%Y", "%d-%b-%Y", "%Y-%m-%d", "%y%m%d")


def looks_like_sgml(opening: str) -> bool:
    """Say whether a file's first line opens one of these collections."""
    return bool(_OPENING.match(opening))


def read_sgml(source: Source) -> Iterator[Document | InputError]:
    """Yield the document in each DOC or REUTERS element."""
    parts: list[str] = []
    opened = size = found = 0
    for number, line in source.lines:
        for place, part in enumerate(_BOUNDARY.split(line)):
            is_tag, closes = place % 2, part.startswith("</")
            if is_tag and opened:
                whole = closes and size <= 2 * MAX_CHARACTERS
                yield _document(source, opened, parts) if whole else _unfinished(source, opened)
                opened = 0
            if is_tag and not closes:
                parts, opened, size, found = [], number, 0, found + 1
            if opened and (size := size + len(part)) <= 2 * MAX_CHARACTERS:
                parts.append(part)
    if opened:
        yield _unfinished(source, opened)
    elif not found:
        yield source.error(1, "no <DOC> or <REUTERS> element; if it is UTF-16, pass --encoding")


def _unfinished(source: Source, line: int) -> InputError:
    return source.error(line, "the document that opens here is never closed, or is too long")


def _element(markup: str, *names: str) -> str:
    """Return the content of the first of these elements that is there."""
    for name in names:
        opening = re.search(rf"<{name}(?:\s[^<>]*)?>", markup, re.IGNORECASE)
        if opening:
            closing = re.compile(rf"</{name}\s*>", re.IGNORECASE).search(markup, opening.end())
            return markup[opening.end() : closing.start() if closing else len(markup)]
    return ""


def _plain(markup: str) -> str:
    text = _PREFORMATTED.sub(" ", _TAG.sub("", markup.replace("\r\n", "\n")))
    # Only closed entities: a bare "&" is text, as in "R&regional".
    return _ENTITY.sub(lambda entity: html.unescape(entity[0]), text).strip()


def _date(words: str) -> datetime.date | None:
    for layout in _DATE_FORMATS:
        with suppress(ValueError, IndexError):
            return datetime.datetime.strptime(words.strip(" =\n").split()[0], layout).date()  # noqa: DTZ007
    return None


def _document(source: Source, line: int, parts: list[str]) -> Document | InputError:
    markup = "".join(parts)
    headline = " ".join(_plain(_element(markup, "HL", "TITLE", "HEADLINE")).split())
    dateline = " ".join(_plain(_element(markup, "DATELINE")).split())
    body = _element(markup, "TXT", "BODY") or (
        "" if "<TITLE>" in markup else _element(markup, "TEXT")
    )
    paragraphs = "\n\n".join(filter(None, map(_plain, _PARAGRAPH.split(body))))
    text = "\n\n".join(filter(None, (headline, dateline, paragraphs)))
    story = re.search(r'NEWID="(\d+)"', parts[0])
    number = _element(markup, "DOCNO", "DOCID").strip().rstrip(".")
    identifier = story[1] if story else number or f"{source.name}:{line}"
    if fault := source.lines.fault(text + identifier):
        return source.error(line, fault)
    try:
        date = _date(_element(markup, "DD", "DATE"))
        return Document(text, identifier, date, headline_end=len(headline))
    except InputError as error:
        return source.error(line, error)
