"""Times that are told from another: "two weeks after the merger", "a year later"."""

from lasie.ontology.vocabulary import LASIE

from ..names.amounts import number_of
from ..syntax.tree import Node
from .instances import WORDS, Instance, Sentence

_UNITS = {"day": "D", "week": "W", "month": "M", "year": "Y"}
_LONGEST_COUNT = 9999


def add_offsets(sentence: Sentence) -> None:
    """Give each such time an instance, with an ISO 8601 duration, as the time of its verb."""
    lemmas = sentence.lemmas
    for index in range(1, len(lemmas) - 1):
        if lemmas[index] not in _UNITS:
            continue
        word = sentence.words[index + 1].lower()
        count = number_of(lemmas[index - 1])
        backwards = word in WORDS["earlier"]
        if not (backwards or word in WORDS["later"]) or not count or count % 1:
            continue
        if count <= _LONGEST_COUNT and not any(
            i.name and i.core[0] <= index < i.core[1] for i in sentence.instances
        ):
            duration = f"{'-' * backwards}P{int(count)}{_UNITS[lemmas[index]]}"
            _add(sentence, index, duration, anchored=word not in WORDS["unanchored"])


def _anchor(sentence: Sentence, start: int) -> Instance | None:
    """Return the event that follows "after": a clause's verb, or else a noun phrase."""
    phrases = [i for i in sentence.instances if i.first == start and i.kind != "modifier"]
    for verb in sentence.instances:
        stated = (*verb.roles.get(LASIE.subject, ()), *verb.roles.get(LASIE.object, ()))
        if LASIE.connective in verb.features and any(phrase in stated for phrase in phrases):
            return verb
    return max(phrases, key=lambda phrase: phrase.stop, default=None)


def _add(sentence: Sentence, unit: int, duration: str, *, anchored: bool) -> None:
    anchor = _anchor(sentence, unit + 2) if anchored else None
    if anchored and anchor is None:
        return
    stop = anchor.stop if anchor else unit + 2
    verbs = [
        verb
        for verb in sentence.instances
        if verb.kind == "verb" and not unit <= verb.core[0] < stop
    ]
    time = sentence.add("nominal", sentence.lemmas[unit], Node("NP", unit - 1, stop))
    time.features[LASIE.offset] = [duration]
    time.link(LASIE.anchor, [anchor] if anchor else [])
    before = [verb for verb in verbs if verb.core[0] < unit]
    for verb in [max(before, key=lambda v: v.core)] if before else verbs[:1]:
        verb.roles[LASIE.time] = [time]
