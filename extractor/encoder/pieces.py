"""Turn words into what the encoder reads: word pieces, and the shape of each word.

The base model is uncased, so capitals reach it only through the shape.
"""

import re
import unicodedata
from functools import lru_cache
from pathlib import Path

SHAPES = ("edge", "other", "lower", "capital", "upper", "initial", "mixed", "number", "code")
MAX_PIECES_IN_WORD = 6
_LONGEST_PIECE, _LONGEST_WORD = 18, 100
_PART = re.compile(r"[^\W_]+|\S")

# The corpora disagree on typography, so the encoder sees one form of each mark.
_PLAIN_MARKS = str.maketrans(
    {"“": '"', "”": '"', "„": '"', "«": '"', "»": '"', "‘": "'", "’": "'", "`": "'"}
    | {"—": "--", "–": "-", "‑": "-", "‐": "-", "…": "...", "<": "(", ">": ")"}
)


def shape_of(word: str) -> str:
    """Return which of `SHAPES` a word has."""
    if word.islower():
        return "lower"
    if word.isupper():
        if any(map(str.isdigit, word)):
            return "code"
        return "initial" if len(word.rstrip(".")) == 1 else "upper"
    if word[0].isupper():
        return "capital"
    if word.lower() != word:
        return "mixed"
    return "number" if any(map(str.isdigit, word)) else "other"


class PieceMaker:
    """Cuts words into the pieces of a BERT vocabulary, as WordPiece does."""

    def __init__(self, vocabulary: Path) -> None:
        entries = vocabulary.read_text(encoding="utf-8").split("\n")
        self._numbers = {piece: number for number, piece in enumerate(entries)}
        self._unknown, self._start, self._stop = (
            self._numbers[mark] for mark in ("[UNK]", "[CLS]", "[SEP]")
        )
        self._cut = lru_cache(maxsize=100_000)(self._cut_word)

    def _longest_first(self, part: str) -> list[int]:
        pieces: list[int] = []
        while part:
            prefix = "##" if pieces else ""
            sizes = range(min(len(part), _LONGEST_PIECE), 0, -1)
            size = next((n for n in sizes if prefix + part[:n] in self._numbers), 0)
            if not size:
                return [self._unknown]
            pieces.append(self._numbers[prefix + part[:size]])
            part = part[size:]
        return pieces

    def _cut_word(self, word: str) -> tuple[list[int], list[int]]:
        plain = word.translate(_PLAIN_MARKS).replace("''", '"').lower()
        if not plain.isascii():
            letters = unicodedata.normalize("NFD", plain)
            plain = "".join(c for c in letters if unicodedata.category(c) not in {"Mn", "Cf"})
        pieces = [piece for part in _PART.findall(plain) for piece in self._longest_first(part)]
        pieces = pieces or [self._unknown]
        if len(pieces) > MAX_PIECES_IN_WORD:
            pieces = [*pieces[: MAX_PIECES_IN_WORD - 1], pieces[-1]]
        return pieces, [SHAPES.index(shape_of(word))] * len(pieces)

    def encode(self, words: list[str]) -> tuple[list[int], list[int], list[int]]:
        """Return a sentence's pieces, their shapes, and the first piece of each word.

        The start and stop marks count as words, so the last list is two longer than `words`.
        """
        pieces, shapes, firsts = [self._start], [0], [0]
        for word in words:
            word_pieces, word_shapes = self._cut(word[:_LONGEST_WORD])
            firsts.append(len(pieces))
            pieces += word_pieces
            shapes += word_shapes
        firsts.append(len(pieces))
        return [*pieces, self._stop], [*shapes, 0], firsts
