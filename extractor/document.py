"""A text to be read, and what its source says about it."""

import datetime
import hashlib
from dataclasses import dataclass
from typing import Any
from urllib.parse import quote

from lasie.ontology.errors import InputError
from lasie.ontology.graph import IRI

MAX_CHARACTERS = 10_000_000


@dataclass(frozen=True)
class Document:
    """`headline_end` is where the source's markup ends the headline; None leaves it to be found.

    Raises:
        InputError: The text is too long, or is not Unicode text.
    """

    text: str
    id: str = "text"
    date: datetime.date | None = None
    genre: str | None = None
    meta: dict[str, Any] | None = None
    headline_end: int | None = None

    def __post_init__(self) -> None:
        if len(self.text) > MAX_CHARACTERS:
            raise InputError(f"the text has more than {MAX_CHARACTERS:,} characters; split it")
        try:
            (self.id + self.text + (self.genre or "")).encode()
        except UnicodeEncodeError as error:
            half = ord(error.object[error.start])
            raise InputError(f"U+{half:04X} is half of a surrogate pair, not text") from None

    @property
    def iri(self) -> IRI:
        """Name the document by its id and content, so that two texts never share a node."""
        digest = hashlib.blake2s(self.text.encode(), digest_size=4).hexdigest()
        return IRI(f"urn:lasie:document:{quote(self.id, safe='')}:{digest}")
