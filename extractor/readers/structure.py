"""Make a document of a file's blocks: its title, then its paragraphs, parted by blank lines."""

import datetime
from collections.abc import Iterable
from typing import NamedTuple

from ..document import Document, Markup


class Passage(NamedTuple):
    """The words of one block, and the name that its markup gives it."""

    element: str
    text: str


def _tidied(text: str) -> str:
    return " ".join(text.split())


def document_of(
    passages: Iterable[Passage],
    name: str,
    *,
    title: str | None = None,
    author: str | None = None,
    date: datetime.date | None = None,
) -> Document:
    """Join the passages. A title is the headline, and is not repeated if it opens them too."""
    kept = [Passage(element, words) for element, text in passages if (words := _tidied(text))]
    title = _tidied(title or "")
    if title and not (kept and kept[0].text == title):
        kept.insert(0, Passage("title", title))
    markup, begin = [], 0
    for element, words in kept:
        markup.append(Markup(element, begin, begin + len(words)))
        begin += len(words) + 2
    return Document(
        "\n\n".join(passage.text for passage in kept),
        name,
        date,
        headline_end=len(title) or None,
        title=title or None,
        author=_tidied(author or "") or None,
        markup=tuple(markup),
    )
