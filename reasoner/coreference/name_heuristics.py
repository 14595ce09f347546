"""Whether two spellings can be one name. Each test returns how good the match is, or zero."""

from functools import cache

from lasie.ontology.tables import read_word_sets

from .name_forms import LOOSE, SAME, SHORTENED, Form

Words = tuple[str, ...]

_WORDS = {k: frozenset(v) for k, v in read_word_sets(__package__, "name-words.tsv").items()}
_SHORTEST_CLIPPING, _MOST_PARTS = 3, 6


@cache
def _nicknames() -> dict[str, list[str]]:
    return read_word_sets(__package__, "nicknames.tsv")


def _clash(first: Form, second: Form) -> bool:
    return bool(first.suffix and second.suffix and first.suffix != second.suffix)


def _is_same(first: Form, second: Form) -> bool:
    """Ignore spaces and hyphens, and follow the alias lists."""
    return "".join(first.words) == "".join(second.words) or first.standard == second.standard


def _is_acronym(short: Form, full: Form) -> bool:
    return short.in_capitals and len(short.words) == 1 and short.words[0] in full.initials


def _abbreviates(short: str, word: str) -> bool:
    """Say whether "intl" or "mfg" could stand for a word."""
    letters = iter(word)
    return short[0] == word[0] and len(short) > 1 and all(letter in letters for letter in short)


def _is_clipped(short: Words, full: Words) -> bool:
    """Match "Natl Mfg" for "National Manufacturing", or "Acme Foods" for "Acme Frozen Foods"."""
    rest = iter(full[1:])
    opens = short[0] == full[0] or (len(short) == len(full) and _abbreviates(short[0], full[0]))
    return (
        len(short) > 1 and opens and all(any(_abbreviates(w, f) for f in rest) for w in short[1:])
    )


def _is_blend(short: str, full: Words) -> bool:
    """Match "Amex" for "American Express": the opening of each word, run together."""
    if len(full) == 1:
        return len(short) > 1 and full[0].startswith(short)
    sizes = range(2, min(len(short) - 1, len(full[0]), _MOST_PARTS) + 1)
    return any(full[0].startswith(short[:n]) and _is_blend(short[n:], full[1:]) for n in sizes)


def _is_part_acronym(short: Words, full: Words) -> bool:
    """Match "NY Times" for "New York Times"."""
    size = len(short[0])
    spelt = "".join(word[0] for word in full[:size])
    return len(short) > 1 and size > 1 and spelt == short[0] and full[size:] == short[1:]


def match_organization(new: Form, known: Form, *, loosely: bool) -> int:
    """Compare a later name with a known one. A headline's are compared `loosely`."""
    if _clash(new, known):
        return 0
    if _is_same(new, known) or new.words == known.turned or new.turned == known.words:
        return SAME
    if _is_acronym(new, known) or _is_acronym(known, new):
        return SHORTENED
    short, full = new.words, known.words
    if len(short) > len(full):
        # "Acme" and then "Acme Foods Inc." is one company; "Acme Corp." and then that is two.
        longer = short[: len(full)] == full
        return LOOSE * (longer and (loosely or (bool(new.suffix) and not known.suffix)))
    if new.suffix and not loosely:
        return LOOSE * (len(short) == len(full) and _is_clipped(short, full))
    if full[: len(short)] == short or _is_part_acronym(short, full):
        return SHORTENED
    # "Hutton" for "E.F. Hutton Group", and "Treasury" for "U.S. Treasury".
    if full[1 : len(short) + 1] == short and len(full[0]) <= _SHORTEST_CLIPPING:
        return LOOSE
    if len(short) == 1:
        return LOOSE * (1 < len(full) <= _SHORTEST_CLIPPING and _is_blend(short[0], full))
    return LOOSE * (_is_clipped(short, full) or full[1:] == short)


def match_location(new: Form, known: Form) -> int:
    """Compare two places' names. "Mexico" is not "Mexico City", nor "York" "New York"."""
    if _is_same(new, known) or _spelt_out(new.words) == _spelt_out(known.words):
        return SAME
    if _is_acronym(new, known):
        return SHORTENED
    kept = [tuple(w for w in form.words if w not in _WORDS["place"]) for form in (new, known)]
    return SHORTENED * (kept[0] == kept[1] and kept[0] in {new.words, known.words})


def _spelt_out(words: Words) -> Words:
    return tuple(next((k for k in ("saint", "mount", "fort") if w in _WORDS[k]), w) for w in words)


def match_person(new: Form, known: Form) -> int:
    """Compare two people's names."""
    if _clash(new, known):
        return 0
    if _is_same(new, known):
        return SAME
    short, full = sorted((new.words, known.words), key=len)
    if full[-len(short) :] == short:
        return SHORTENED
    if len(short) == 1:
        # A given name, or a surname that stands first or has another after it.
        is_part = len(short[0]) > 1 and short[0] in full[:-1] and short[0] not in _WORDS["particle"]
        is_initials = len(full) > 2 and _is_acronym(new, known)
        return LOOSE * (is_part or is_initials)
    if short[-1] != full[-1]:
        is_turned = len(full) == 2 and short == full[::-1]  # "Wei Zhang" and "Zhang Wei"
        return LOOSE * (is_turned or _in_order(short, full[:-1]))  # one of two Spanish surnames
    return SHORTENED * _in_order(short[:-1], full[:-1])


def _in_order(names: Words, among: Words) -> bool:
    remaining = iter(among)
    return all(any(_same_given(name, other) for other in remaining) for name in names)


def _same_given(first: str, second: str) -> bool:
    short, full = sorted((first, second), key=len)
    if full.startswith(short) and (len(short) != 2 or short == full):
        return True
    return short in _nicknames().get(full, ()) or full in _nicknames().get(short, ())
