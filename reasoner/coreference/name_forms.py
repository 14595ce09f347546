"""Reduce a name to the words by which it is compared with others."""

import re
import unicodedata
from dataclasses import dataclass
from functools import lru_cache

from lasie.ontology.vocabulary import LASIE

from ..mentions import Mention

# How good a match is. Zero is none.
SAME, SHORTENED, LOOSE = 3, 2, 1

_WORD = re.compile(r"[^\W_]+")
_DOTTED = re.compile(r"\b(?:\w\.){2,}|\b(?:\w\.)+\w\b")
_MINOR = frozenset({"the", "of", "and", "for", "on", "in"})


@dataclass(frozen=True, slots=True)
class Form:
    """A name's words in lower case, without its `suffix`: a designator or generation.

    `standard` are the words of the name that a list gives for it, or else its own. `initials`
    are the ways to abbreviate it, and `turned` is "Defense Department" for "Department of Defense".
    """

    words: tuple[str, ...]
    suffix: str
    in_capitals: bool
    standard: tuple[str, ...]
    initials: frozenset[str]
    turned: tuple[str, ...]


def _all_words(text: str, *, is_person: bool = False) -> list[str]:
    plain = re.sub(r"['’]", "", text)
    if not is_person:  # "I.B.M." is one word, but "J.P." is two initials
        plain = _DOTTED.sub(lambda match: match[0].replace(".", "") + " ", plain)
    elif plain.count(",") == 1:  # "Quill, Nora"
        plain = " ".join(reversed(plain.split(",")))
    if not plain.isascii():
        letters = unicodedata.normalize("NFD", plain)
        plain = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return _WORD.findall(plain.lower())


def _major(words: list[str]) -> tuple[str, ...]:
    return tuple(word for word in words if word not in _MINOR)


@lru_cache(maxsize=20_000)
def form_of(text: str, suffix: str = "", standard: str = "", *, is_person: bool = False) -> Form:
    """Return the form of a name that is written without its suffix."""
    every = _all_words(text, is_person=is_person)
    words = _major(every) or (text.lower(),)
    initials = {"".join(word[0] for word in each) for each in (words, every) if len(words) > 1}
    turned: tuple[str, ...] = ()
    if "of" in every:
        place = every.index("of")
        turned = _major(every[place:] + every[:place])
    return Form(
        words,
        suffix,
        # In text of a single case, any short word may be an acronym.
        text.isupper() or text.islower() or sum(map(str.isupper, text)) * 2 > len(text),
        _major(_all_words(standard)) or words,
        frozenset(initials | {each + suffix[:1] for each in initials}),
        turned,
    )


def form_of_mention(mention: Mention, text: str) -> Form:
    """Return the form of the name that heads a mention."""
    return form_of(
        mention.feature(LASIE.bareName) or text,
        mention.feature(LASIE.nameSuffix),
        mention.feature(LASIE.standardName),
        is_person=mention.feature(LASIE.nameClass) == "Person",
    )
