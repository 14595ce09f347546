"""Work through a command's documents, naming each that fails and going on with the rest."""

import datetime
import sys
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TypeVar

from lasie.ontology.errors import InputError, cause_of

from .. import options
from ..evaluation.gold import Labelled, read_gold
from ..progress import progress_bar
from ..terminal import printable

_Outcome = TypeVar("_Outcome")
_JSON_LINES = (".jsonl", ".ndjson")


@dataclass
class Corpus:
    """A command's inputs, and the options with which they are read."""

    inputs: tuple[str, ...]
    encoding: str | None = None
    date: datetime.date | None = None
    genre: str | None = None
    has_failed: bool = False

    def documents(self) -> Iterator[Labelled | InputError]:
        """Yield the documents without their labels."""
        for found in options.documents(self.inputs, self.encoding, self.date, self.genre):
            yield found if isinstance(found, InputError) else Labelled(found)

    def labelled(self, scenario: str | None) -> Iterator[Labelled | InputError]:
        """Yield the documents, with their labels if they are in a file of JSON Lines."""
        for given in self.inputs:
            one = replace(self, inputs=(given,))
            is_json = given.lower().removesuffix(".gz").endswith(_JSON_LINES)
            yield from one.gold(scenario, templates_only=True) if is_json else one.documents()

    def gold(
        self, scenario: str | None, *, templates_only: bool = False
    ) -> Iterator[Labelled | InputError]:
        """Yield labelled documents. `scenario` is that of a template which names none."""
        for given in self.inputs:
            for found in read_gold(
                Path(given), self.encoding, scenario, templates_only=templates_only
            ):
                if isinstance(found, Labelled):
                    old = found.document
                    new = replace(old, date=old.date or self.date, genre=self.genre or old.genre)
                    yield replace(found, document=new)
                else:
                    yield found

    def each(
        self, documents: Iterable[Labelled | InputError], work: Callable[[Labelled], _Outcome]
    ) -> Iterator[_Outcome]:
        """Yield what `work` makes of each document."""
        with progress_bar(self.inputs, hidden=False) as bar:
            for labelled in documents:
                fault = str(labelled) if isinstance(labelled, InputError) else ""
                try:
                    outcomes = [] if isinstance(labelled, InputError) else [work(labelled)]
                except Exception as error:  # one document must never cost the others
                    assert isinstance(labelled, Labelled)
                    outcomes, fault = [], f"{labelled.document.id}: {cause_of(error)}"
                if fault:
                    self.has_failed = True
                    bar.write(f"lasie: {printable(fault)}", file=sys.stderr)
                bar.update()
                yield from outcomes

    @property
    def status(self) -> int:
        """The command's exit status."""
        return options.SOME_FAILED * self.has_failed
