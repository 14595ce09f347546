"""Plain text: the whole file is one document, character for character."""

from collections.abc import Iterator

from ..document import Document
from .lines import Source


def read(source: Source) -> Iterator[Document]:
    """Yield the file's one document."""
    yield Document(source.lines.text(), source.name)
