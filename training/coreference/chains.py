"""Read the coreference corpora as running text with labelled mentions."""

import csv
import gzip
import re
import tarfile
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

_BRACKET = re.compile(r"(\()?([^()|\s]+)(\))?")
_GLUED = re.compile(r"[,.;:!?%)”]+|n't|['’](s|re|ve|ll|d|m)")


@dataclass
class Labelled:
    """`chains` gives the chain of each mention's span. If `partial`, others say nothing."""

    text: str = ""
    chains: dict[tuple[int, int], str] = field(default_factory=dict)
    partial: bool = False
    _open: dict[str, list[int]] = field(default_factory=lambda: defaultdict(list))

    def add_word(self, word: str, brackets: str, space: str = " ") -> None:
        """Append a word, with the mentions that open or close at it."""
        begin = len(self.text)
        self.text += word
        for opens, chain, closes in _BRACKET.findall(brackets):
            if opens:
                self._open[chain].append(begin)
            if closes and self._open[chain]:
                self.chains[self._open[chain].pop(), len(self.text)] = chain
        self.text += space

    def add_token(self, word: str, brackets: str) -> None:
        """Append a word from a corpus that has lost its spacing."""
        if _GLUED.fullmatch(word):
            self.text = self.text.removesuffix(" ")
        self.add_word(word, brackets)


def _members(path: Path) -> Iterator[str]:
    with tarfile.open(path) as archive:
        yield from (f.read().decode() for m in archive if (f := archive.extractfile(m)))


def ontogum(path: Path) -> Iterator[Labelled]:
    """Read OntoGUM's CoNLL-U. A change of speaker starts a paragraph."""
    for source in _members(path):
        document, speaker, glued_until = Labelled(), "", 0
        last_space = " "
        for line in source.split("\n"):
            row = line.split("\t")
            changes = line.startswith("# speaker = ") and line != speaker
            speaker = line if changes else speaker
            if (line == "# newpar" or changes) and document.text and document.text[-1] != "\n":
                document.text += "\n\n"
            if len(row) < 10 or "." in row[0]:
                glued_until = 0 if not line else glued_until
                continue
            space = "" if "SpaceAfter=No" in row[9] else " "
            if "-" in row[0]:
                glued_until, last_space = int(row[0].partition("-")[2]), space
                continue
            if int(row[0]) <= glued_until:
                space = last_space if int(row[0]) == glued_until else ""
            entity = re.search(r"(?:^|\|)Entity=([^|]+)", row[9])
            document.add_word(row[1], entity[1] if entity else "", space)
        yield document


def meantime(path: Path) -> Iterator[Labelled]:
    """Read MEANTIME, of which only the opening sentences are labelled."""
    for source in gzip.decompress(path.read_bytes()).decode().split("#begin document")[1:]:
        document = Labelled(partial=True)
        for row in (line.split("\t") for line in source.split("\n")[1:]):
            if len(row) > 4:
                document.text += "\n\n" * (row[2] == "0" and bool(document.text))
                document.add_token(row[3], row[4])
        yield document


def gap(path: Path) -> Iterator[Labelled]:
    """Read the passages of GAP whose pronoun is one of the two names."""
    with gzip.open(path, "rt", encoding="utf-8") as file:
        for row in csv.DictReader(file, delimiter="\t"):
            for key in (key for key in "AB" if row[f"{key}-coref"] == "TRUE"):
                spans = [(int(row[f"{k}-offset"]), len(row[k])) for k in ("Pronoun", key)]
                chains = {(begin, begin + size): "1" for begin, size in spans}
                yield Labelled(row["Text"], chains, partial=True)
