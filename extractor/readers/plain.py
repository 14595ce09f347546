"""Plain text: the whole file is one document, character for character."""

from collections.abc import Iterator

from lasie.ontology.errors import InputError

from ..document import MAX_CHARACTERS, Document
from .lines import Source


def read_plain(source: Source) -> Iterator[Document | InputError]:
    """Yield the file's one document."""
    parts, size, number = [], 0, 1
    for number, line in source.lines:
        if fault := source.lines.fault(line):
            yield source.error(number, fault)
            return
        parts.append(line)
        size += len(line)
        if size > MAX_CHARACTERS:
            break
    try:
        yield Document("".join(parts), source.name)
    except InputError as error:
        yield source.error(number, error)
