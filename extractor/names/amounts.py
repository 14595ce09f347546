"""The values of numbers, in digits or in words."""

import re
from decimal import Decimal

from lasie.ontology.tables import read_word_map

_WORDS = {word: Decimal(n) for word, n in read_word_map(__package__, "number-words.tsv").items()}
_PART = re.compile(r"(\d+)/(\d+)|(\d[\d,]*(?:\.\d+)?|\.\d+)|([a-z]+)")
_DECIMAL_COMMA = re.compile(r"\d+,\d{1,2}")
_HUNDRED, _MOST_DIGITS = 100, 24


def number_of(words: str) -> Decimal | None:
    """Return the value of "2.5 million", "7-1/2" or "twenty-one", or None if there is none."""
    total = group = Decimal(0)
    parts = _PART.findall(words.lower())
    for top, bottom, digits, word in parts:
        if len(digits) > _MOST_DIGITS or (word and word not in _WORDS):
            return None
        if top:
            if not int(bottom):
                return None
            group += round(Decimal(top) / Decimal(bottom), 6)
        elif digits:
            group += Decimal(digits.replace(",", "." if _DECIMAL_COMMA.fullmatch(digits) else ""))
        elif _WORDS[word] < _HUNDRED:
            group += _WORDS[word]
        elif _WORDS[word] == _HUNDRED:
            group = (group or 1) * _WORDS[word]
        else:
            total, group = total + group * _WORDS[word], Decimal(0)
    return total + group if parts else None
