"""Induce a slot's range from its fillers, climbing the class hierarchy only as counts allow."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from lasie.ontology.graph import IRI
from lasie.ontology.vocabulary import LASIE
from lasie.reasoner.world import World, is_new

from .usages import Phrase, is_word

# A class is attested if it has this share of the fillers.
_LEAST_SHARE = 0.04
# A parent stands for its attested children if they make up this share of its mentions anyway.
_LEAST_COVERAGE = 0.75
# An unknown noun joins a range if this share of its occurrences fill the slot.
_LEAST_NOUN_SHARE = 0.2
# A parent replaces its attested children if this share of its fillers lie under none of them.
_LEAST_REMAINDER = 0.1
# A slot needs a name if this share of its fillers have one, among at least so many.
_LEAST_NAMED, _FEWEST_TO_TELL = 0.9, 20
_TOO_GENERAL = frozenset({LASIE.Object, LASIE.Event})
_NEVER_GUESSED = (LASIE.Money, LASIE.Date, LASIE.Time, LASIE.Percent, LASIE.Post, LASIE.Event)


@dataclass
class Range:
    """The classes that a slot admits, and unknown `nouns` that need a class of their own."""

    world: World
    kinds: tuple[IRI, ...]
    nouns: tuple[str, ...] = ()
    needs_name: bool = False
    counts: Counter[IRI] = field(default_factory=Counter)
    _fitting: dict[tuple[IRI, bool], bool] = field(default_factory=dict)

    def admits(self, phrase: Phrase) -> bool:
        """Say whether a frame would take a phrase for the slot."""
        key = phrase.kind, phrase.is_unsure
        if key not in self._fitting:
            self._fitting[key] = self._fits(*key)
        return self._fitting[key] or phrase.noun in self.nouns

    def _fits(self, own: IRI, is_unsure: bool) -> bool:
        world = self.world
        if not (self.kinds or self.nouns) or any(world.is_a([own], kind) for kind in self.kinds):
            return True
        guessable = [k for k in self.kinds if not any(world.is_a([k], n) for n in _NEVER_GUESSED)]
        wider = own not in _TOO_GENERAL and world.is_a(guessable, own)
        return wider or (is_unsure and bool(guessable))


def generalise(
    fillers: Counter[IRI], background: Counter[IRI], world: World, least: int
) -> tuple[IRI, ...]:
    """Return the lowest classes that each have enough fillers, joined where that adds little.

    `background` counts the classes of all mentions, and `least` is the fewest that attest one.
    """
    under, everywhere = _with_ancestors(fillers, world), _with_ancestors(background, world)
    enough = max(least, _LEAST_SHARE * fillers.total())
    chosen: set[IRI] = set()
    for kind in sorted(under, key=lambda kind: (-len(world.ancestors(kind)), kind)):
        if kind in _TOO_GENERAL or is_new(kind):
            continue
        below = {other for other in chosen if kind in world.ancestors(other)}
        unexplained = under[kind] - sum(under[other] for other in below)
        coverage = sum(everywhere[other] for other in below) / max(everywhere[kind], 1)
        is_attested = unexplained >= max(enough, _LEAST_REMAINDER * under[kind])
        if is_attested or (len(below) > 1 and coverage >= _LEAST_COVERAGE):
            chosen = chosen - below | {kind}
    return tuple(sorted(chosen))


def _with_ancestors(counts: Counter[IRI], world: World) -> Counter[IRI]:
    total = Counter[IRI]()
    for kind, count in counts.items():
        for ancestor in world.ancestors(kind):
            total[ancestor] += count
    return total


class RangeLearner:
    """Holds how often each class and noun occurs in the corpus at all."""

    def __init__(self, phrases: Sequence[Phrase], world: World, least: int) -> None:
        self._world, self._least = world, least
        self._kinds = Counter(phrase.kind for phrase in phrases)
        self._bearers: dict[str, set[str]] = defaultdict(set)
        for phrase in phrases:
            self._bearers[phrase.noun].add(phrase.entity)

    def learn(self, fillers: Sequence[Phrase]) -> Range:
        """Return the range that some fillers support."""
        # A name that nothing classifies says nothing of the range, which will classify it.
        counts = Counter(p.kind for p in fillers if not p.is_unsure and p.kind != LASIE.Object)
        unknown = Counter(
            phrase.noun for phrase in fillers if is_new(phrase.kind) and is_word(phrase.noun)
        )
        nouns = [
            noun
            for noun, count in unknown.items()
            if count >= max(self._least, _LEAST_NOUN_SHARE * len(self._bearers[noun]))
        ]
        kinds = generalise(counts, self._kinds, self._world, self._least)
        named = sum(phrase.is_named for phrase in fillers)
        needs_name = named >= max(_FEWEST_TO_TELL, _LEAST_NAMED * len(fillers))
        return Range(self._world, kinds, tuple(sorted(nouns)), needs_name, counts)
