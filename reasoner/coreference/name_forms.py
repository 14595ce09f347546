"""Whether two spellings can be one name. Each test returns how good the match is, or zero."""

import re
import unicodedata
from dataclasses import dataclass

from lasie.ontology.vocabulary import LASIE

from ..mentions import Mention

SAME, SHORTENED, LOOSE = 3, 2, 1

_WORD = re.compile(r"[^\W_]+")
_DOTTED = re.compile(r"\b(?:\w\.){2,}")
_MINOR = frozenset({"the", "of", "and", "for"})
_SHORTEST_CLIPPING = 3


@dataclass(frozen=True, slots=True)
class Form:
    """A name's words in lower case, without its `suffix`: a designator or generation."""

    words: tuple[str, ...]
    suffix: str = ""
    in_capitals: bool = False


def form_of(text: str, suffix: str = "", *, is_person: bool = False) -> Form:
    """Reduce a name to the words that are compared."""
    plain = re.sub(r"['’]", "", text)
    if not is_person:  # "I.B.M." is one word, but "J.P." is two initials
        plain = _DOTTED.sub(lambda match: match[0].replace(".", "") + " ", plain)
    if not plain.isascii():
        plain = "".join(
            c for c in unicodedata.normalize("NFD", plain) if not unicodedata.combining(c)
        )
    words = tuple(word for word in _WORD.findall(plain.lower()) if word not in _MINOR)
    return Form(words or (text.lower(),), suffix, text.isupper())


def form_of_mention(mention: Mention, text: str) -> Form:
    """Return the form of the name that heads a mention."""
    is_person = mention.feature(LASIE.nameClass) == "Person"
    bare = mention.feature(LASIE.bareName) or text
    return form_of(bare, mention.feature(LASIE.nameSuffix), is_person=is_person)


def acronym(form: Form) -> str:
    """Return the initials of a name of several words."""
    return "".join(word[0] for word in form.words) if len(form.words) > 1 else ""


def _clash(first: Form, second: Form) -> bool:
    return bool(first.suffix and second.suffix and first.suffix != second.suffix)


def _abbreviates(short: str, word: str) -> bool:
    """Say whether "intl" or "mfg" could stand for a word."""
    letters = iter(word)
    return short[0] == word[0] and len(short) > 1 and all(letter in letters for letter in short)


def match_organization(new: Form, known: Form, *, loosely: bool) -> int:
    """Compare a later name with a known one. A headline's are compared `loosely`."""
    if _clash(new, known):
        return 0
    if "".join(new.words) == "".join(known.words):
        return SAME
    size = len(new.words)
    if new.in_capitals and size == 1:
        initials = acronym(known)
        if initials and new.words[0] in {initials, initials + known.suffix[:1]}:
            return SHORTENED
    if size > len(known.words):
        # "Acme" and then "Acme Foods Inc." is one company; "Acme Corp." and then that is two.
        longer = new.words[: len(known.words)] == known.words
        return LOOSE * (longer and (loosely or (bool(new.suffix) and not known.suffix)))
    if new.suffix and not loosely:
        return 0
    if known.words[:size] == new.words:
        return SHORTENED
    if known.words[1 : size + 1] == new.words and len(known.words[0]) <= _SHORTEST_CLIPPING:
        return LOOSE  # "Hutton" for "E.F. Hutton Group"
    rest = iter(known.words[1:])
    clipped = size > 1 and all(any(_abbreviates(w, full) for full in rest) for w in new.words[1:])
    return LOOSE * (clipped and new.words[0] == known.words[0])


def match_person(new: Form, known: Form) -> int:
    """Compare two people's names."""
    if _clash(new, known):
        return 0
    if new.words == known.words:
        return SAME
    short, full = sorted((new.words, known.words), key=len)
    if full[-len(short) :] == short:
        return SHORTENED
    if len(short) == 1:
        return LOOSE * (len(short[0]) > 1 and short[0] in full[:2])
    if short[-1] != full[-1]:
        return LOOSE * (full[: len(short)] == short)  # the first of two Spanish surnames
    remaining = iter(full[:-1])
    return SHORTENED * all(any(_same_given(a, b) for b in remaining) for a in short[:-1])


def _same_given(first: str, second: str) -> bool:
    short, full = sorted((first, second), key=len)
    return full.startswith(short) and (
        len(short) == 1 or len(short) >= _SHORTEST_CLIPPING or short == full
    )
