"""MUC-3 and MUC-4 messages: each opens with a line such as `DEV-MUC3-0001 (NOSC)`."""

from collections.abc import Iterator

from lasie.ontology.errors import InputError

from ..document import MAX_CHARACTERS, Document
from ..lexical.layout import MESSAGE_ID
from .lines import Source


def read(source: Source) -> Iterator[Document | InputError]:
    """Yield each message as it is written. Its date is read from its dateline, like any other."""
    parts: list[str] = []
    opened, size, name = 1, 0, ""
    for number, line in source.lines:
        if header := MESSAGE_ID.match(line):
            if name:
                # The line feed between two messages is neither's; a writer puts it back.
                parts[-1] = parts[-1].removesuffix("\n")
                yield _document(source, opened, name, parts)
                parts, size = [], 0
            opened, name = number, header["id"]
        if size <= MAX_CHARACTERS:
            parts.append(line)
            size += len(line)
    yield _document(source, opened, name or source.name, parts)


def _document(source: Source, line: int, name: str, parts: list[str]) -> Document | InputError:
    text = "".join(parts)
    try:
        if fault := source.lines.fault(text):
            raise InputError(fault)
        return Document(text, name)
    except InputError as error:
        return source.error(line, error)
