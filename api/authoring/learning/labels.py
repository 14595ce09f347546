"""Tie the fills of templates to the entities that they name in a document."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from ...evaluation.gold import GoldTemplate, Spellings
from ...evaluation.templates import comparable
from .usages import Phrase, Reading

# A slot is taken for a closed set if it has few values, which recur and are often not in the text.
_MOST_VALUES, _LEAST_RECURRENCE, _MOST_LOCATED = 15, 3, 0.8


class Label(NamedTuple):
    """A template: the entities in each slot, and the value of each closed one."""

    fills: dict[str, frozenset[str]]
    constants: dict[str, str]


Labels = dict[Reading, list[Label]]


def locate(spellings: Spellings, reading: Reading) -> list[Phrase]:
    """Return the phrases that a fill names: in the same words or, failing that, with its head."""
    wanted = [words for words in map(comparable, spellings) if words]
    exact = [phrase for words in wanted for phrase in reading.spellings.get(words, ())]
    return exact or [
        phrase
        for written, phrases in reading.spellings.items()
        for words in wanted
        if words.endswith(f" {written}") or _ends_core(written, words, phrases[0])
        for phrase in phrases
    ]


def _ends_core(written: str, words: str, phrase: Phrase) -> bool:
    """Match "guerrillas" with "urban guerrillas", but not with "a report on guerrillas"."""
    stem = comparable(phrase.noun)[:-1]
    return written.endswith(f" {words}") and words.rpartition(" ")[2].startswith(stem)


def label_of(template: GoldTemplate, reading: Reading, closed: Collection[str]) -> Label:
    """Return a template's entities. A fill that names no phrase leaves its slot known but bare."""
    filled = {slot: fills for slot, fills in template.slots.items() if fills}
    return Label(
        {
            slot: frozenset(phrase.entity for fill in fills for phrase in locate(fill, reading))
            for slot, fills in filled.items()
            if slot not in closed
        },
        {slot: fills[0][0].strip() for slot, fills in filled.items() if slot in closed},
    )


def closed_slots(templates: Iterable[tuple[GoldTemplate, Reading]]) -> set[str]:
    """Return the slots whose fills look like choices from a list, rather than words of the text."""
    values: dict[str, Counter[str]] = defaultdict(Counter)
    located = Counter[str]()
    for template, reading in templates:
        for slot, fills in template.slots.items():
            for fill in fills:
                values[slot][comparable(fill[0])] += 1
                located[slot] += any(comparable(words) in reading.spellings for words in fill)
    return {
        slot
        for slot, counts in values.items()
        if len(counts) <= min(_MOST_VALUES, counts.total() / _LEAST_RECURRENCE)
        if located[slot] < _MOST_LOCATED * counts.total()
    }


def spread_by_names(labels: Labels, readings: Sequence[Reading]) -> Labels:
    """Label every document that names two or more of the participants of a known event."""
    naming: dict[str, set[Reading]] = defaultdict(set)
    for reading in readings:
        for name in reading.names:
            naming[name].add(reading)
    events: dict[tuple[tuple[str, str], ...], dict[str, str]] = {}
    for reading, own in labels.items():
        name_of = {entity: name for name, entity in reversed(reading.names.items())}
        for label in own:
            named = {
                s: name_of[e] for s, es in label.fills.items() for e in sorted(es) if e in name_of
            }
            if len(set(named.values())) > 1:
                events.setdefault(tuple(sorted(named.items())), label.constants)
    spread = {reading: list(own) for reading, own in labels.items()}
    for participants, constants in events.items():
        counts = Counter(reading for _, name in participants for reading in naming[name])
        for reading in (reading for reading, count in counts.items() if count > 1):
            fills = {
                s: frozenset([reading.names[n]]) for s, n in participants if n in reading.names
            }
            spread.setdefault(reading, []).append(Label(fills, constants))
    return spread
