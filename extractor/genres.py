"""The genre controller: say what kind of text a document is, so that resources can switch."""

import re
from typing import NamedTuple

from lasie.ontology.tables import read_word_sets

from .lexical.asides import FILLERS
from .lexical.mail_layout import HEADER_FIELD

GENRES = ("news", "email", "speech", "single-case", "sport", "science")

_CUES = {k: frozenset(words) for k, words in read_word_sets(__package__, "genre-cues.tsv").items()}
# The opening is enough to tell, and keeps the cost the same for any length.
_SAMPLE, _HEADLINE = 4000, 60
_WORD = re.compile(r"[a-z]+")
_MAIL_MARK = re.compile(
    r"^(?:>+ ?\w|-- ?\r?$|-+ ?(?:Original Message|Forwarded )|On .{6,120} wrote:)", re.MULTILINE
)
_GREETING = re.compile(r"\s*(?:Hi|Hello|Hey|Dear)\b.{0,40}\n")
_SIGN_OFF = re.compile(r"(?im)^(?:(?:best|kind|warm) )?(?:regards|thanks|cheers|sincerely),?\s*$")
_FILLER = re.compile(rf"(?<![\w'’-])(?:(?:{'|'.join(sorted(FILLERS))})(?![\w-])|(?:Um|Uh|Erm?),)")
_SPELT = re.compile(r"(?<![\w.'’])(?:[A-Za-z] ){2,}[A-Za-z](?![\w'’])")
_MARKS = {
    "sport": re.compile(r"(?<![\d/-])\d{1,3}[-–]\d{1,3}(?![\d/%-])"),
    "science": re.compile(r"et al\b|\b[pP] ?[<=] ?0?\.\d|\bFigs?\. ?\d|\bdoi:|\[\d{1,3}\]"),
}
_FEWEST_CUES, _WORDS_FOR_A_CUE, _WORDS_FOR_A_FILLER = 3, 45, 400
_FEWEST_LETTERS, _STRAY_SHARE = 8, 0.02


class Genre(NamedTuple):
    """`case` is "upper" or "lower" if capitals say nothing in this text, whatever its `name`."""

    name: str = "news"
    case: str = ""


def genre_of(text: str, given: str | None = None) -> Genre:
    """Detect the genre. One of `GENRES` that is `given` overrides it; any other is ignored."""
    sample = text[:_SAMPLE]
    case = _case(sample)
    if given == "single-case":
        return Genre(given, case or "lower")
    if given in GENRES:
        return Genre(given, case)
    words = _WORD.findall(sample.lower())
    if _is_mail(sample):
        return Genre("email", case)
    hesitations = len(_FILLER.findall(sample.lower() if case else sample))
    topic = next((name for name in _MARKS if _is_about(name, sample, words)), None)
    # The letters that head a league table or make up a formula are not spoken.
    spelt = 0 if topic else len(_SPELT.findall(sample))
    if (hesitations + spelt) * _WORDS_FOR_A_FILLER > len(words):
        return Genre("speech", case)
    return Genre(topic or ("single-case" if case else "news"), case)


def _case(sample: str) -> str:
    upper, lower = sum(map(str.isupper, sample)), sum(map(str.islower, sample))
    if upper + lower < _FEWEST_LETTERS:
        return ""
    # Prose has few capitals anyway, so lower case must be all but pure.
    return "upper" if lower <= _STRAY_SHARE * upper else "lower" if upper * 1000 <= lower else ""


def _is_mail(sample: str) -> bool:
    fields = {match["field"].lower() for match in HEADER_FIELD.finditer(sample)}
    if len(fields) > 1 and not fields.isdisjoint({"from", "to"}):
        return True
    return bool(_MAIL_MARK.search(sample) or (_GREETING.match(sample) and _SIGN_OFF.search(sample)))


def _is_about(topic: str, sample: str, words: list[str]) -> bool:
    strong, weak = _CUES[f"{topic}-sure"], _CUES[topic]
    cues = [word for word in words if word in weak or word in strong]
    if not cues:
        return False
    marks = len(_MARKS[topic].findall(sample))
    variety = len(set(cues)) + len(strong.intersection(cues)) + 2 * bool(marks)
    if marks + len(cues) > 1 and not strong.isdisjoint(_WORD.findall(sample[:_HEADLINE].lower())):
        return True
    grounded = marks or not strong.isdisjoint(cues)
    dense = (len(cues) + marks) * _WORDS_FOR_A_CUE > len(words)
    return bool(grounded) and dense and variety >= _FEWEST_CUES
