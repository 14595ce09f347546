"""Find the frames whose matches agree with the labels, and rank them.

For each trigger, the best frame is taken, the usages that it matches are set aside, and the rest
are searched again. A frame grows from its required places by each place that is mostly right.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import combinations

from .labels import Label, Labels
from .patterns import Fills, Pattern, Place
from .ranges import Range
from .usages import SUBJECT, Reading, Trigger, Usage

_MOST_ANCHORS, _MOST_FRAMES_FOR_A_TRIGGER = 6, 4
# Of the matches of a frame that was found without gold, the labels must bear out this share.
_LEAST_CONFIRMED = 0.05


@dataclass(eq=False)
class Evidence:
    """How a frame fares. `confirming` are its matches that the labels bear out.

    `events` tells those apart by their participants' names, since many reports of one event
    share its accidents of wording.
    """

    pattern: Pattern
    matches: list[tuple[Usage, Fills]] = field(default_factory=list)
    confirming: list[tuple[Usage, Label]] = field(default_factory=list)
    events: set[object] = field(default_factory=set)
    right: int = 0
    wrong: int = 0

    @property
    def documents(self) -> int:
        return len({usage.reading for usage, _ in self.confirming})

    @property
    def precision(self) -> float:
        """The share of its fills that are right, had there been one more wrong."""
        return self.right / (self.right + self.wrong + 1)

    @property
    def constants(self) -> dict[str, str]:
        """The value that most of its confirmed matches have, for each closed slot."""
        counts = Counter(pair for _, label in self.confirming for pair in label.constants.items())
        return dict(sorted(pair for pair, n in counts.items() if 2 * n > len(self.confirming)))


def _event_of(usage: Usage, fills: Fills) -> object:
    """Identify an event by the first words of its names, or failing two names by its document."""
    entities = set[str]().union(*fills.values())
    names = {n.partition(" ")[0] for n, entity in usage.reading.names.items() if entity in entities}
    return frozenset(names) if len(names) > 1 else usage.reading


def _clashes(fills: Fills, labels: Sequence[Label]) -> int:
    """Count the fills that the labels have only in other slots. Any other may be of a new event."""
    placed = {(s, entity) for label in labels for s, own in label.fills.items() for entity in own}
    known = {entity for _, entity in placed}
    return sum(
        not own.isdisjoint(known) and all((slot, entity) not in placed for entity in own)
        for slot, own in fills.items()
    )


def _is_supposed(usage: Usage, fills: Fills) -> bool:
    """Say whether the seeds find these participants in an event that is denied or only mooted."""
    entities = set[str]().union(*fills.values())
    return any(len(entities & participants) > 1 for participants in usage.reading.supposed)


@dataclass
class Inducer:
    """With `complete` labels, whatever they lack is wrong.

    Otherwise they come from seed frames: only a participant in the wrong slot counts against a
    frame, and a match confirms it only by joining `least_slots` fills of one event.
    """

    labels: Labels
    ranges: Mapping[str, Range]
    least_count: int
    least_precision: float
    complete: bool
    least_slots: int = 1

    def induce(self, usages: Iterable[Usage]) -> list[Evidence]:
        """Return the frames that pass, best first."""
        by_trigger: dict[Trigger, list[Usage]] = defaultdict(list)
        for usage in usages:
            by_trigger[usage.trigger].append(usage)
        found = [e for trigger, own in by_trigger.items() for e in self._cover(trigger, own)]
        return sorted(found, key=lambda e: (-e.precision * e.documents**0.25, e.pattern))

    def _cover(self, trigger: Trigger, usages: list[Usage]) -> Iterator[Evidence]:
        for _ in range(_MOST_FRAMES_FOR_A_TRIGGER):
            if len(usages) < self.least_count:
                return
            hits = self._hits(usages)
            anchors = [pair for pair, n in hits.most_common(_MOST_ANCHORS) if n >= self.least_count]
            choices = [
                tuple(Place(position, slot, True) for position, slot in chosen)
                for size in range(self.least_slots, 3)
                for chosen in combinations(anchors, size)
                if len({position for position, _ in chosen}) == len({s for _, s in chosen}) == size
            ]
            grown = (self._grow(Pattern(trigger, places), usages, hits) for places in choices)
            best = max(filter(self._passes, grown), key=self._merit, default=None)
            if best is None:
                return
            yield best
            matched = {usage for usage, _ in best.matches}
            usages = [usage for usage in usages if usage not in matched]

    def _hits(self, usages: Sequence[Usage]) -> Counter[tuple[str, str]]:
        return Counter(
            (position, slot)
            for usage in usages
            for position, phrases in usage.phrases.items()
            for slot, admitted in self.ranges.items()
            if any(
                phrase.entity in label.fills.get(slot, ()) and admitted.admits(phrase)
                for label in self.labels.get(usage.reading, ())
                for phrase in phrases
            )
        )

    def _worth(self, evidence: Evidence) -> float:
        """Weigh right fills against wrong ones, so that the least precision just breaks even."""
        return evidence.right * (1 - self.least_precision) - evidence.wrong * self.least_precision

    def _merit(self, evidence: Evidence) -> tuple[float, bool]:
        """Of two equal frames, prefer the one that a passive without an agent matches."""
        places = evidence.pattern.places
        return self._worth(evidence), not any(p.required and p.position == SUBJECT for p in places)

    def _passes(self, evidence: Evidence) -> bool:
        return (
            evidence.pattern.can_be_written
            and min(evidence.documents, len(evidence.events)) >= self.least_count
            and evidence.precision >= self.least_precision
            and len(evidence.confirming) >= _LEAST_CONFIRMED * len(evidence.matches)
        )

    def _grow(
        self, pattern: Pattern, usages: Sequence[Usage], hits: Counter[tuple[str, str]]
    ) -> Evidence:
        best = self.weigh(pattern, usages)
        usages = [usage for usage, _ in best.matches]
        for (position, slot), count in hits.most_common():
            places = best.pattern.places
            if count >= self.least_count and all(p.position != position for p in places):
                wider = Pattern(pattern.trigger, (*places, Place(position, slot, False)))
                tried = self.weigh(wider, usages)
                if wider.can_be_written and self._worth(tried) > self._worth(best) + 0.5:
                    best = tried
        return best

    def weigh(self, pattern: Pattern, usages: Iterable[Usage]) -> Evidence:
        """Match a frame everywhere, and count its fills against the likeliest label."""
        evidence, counted = Evidence(pattern), set()
        for usage in usages:
            if fills := pattern.match(usage, self.ranges):
                evidence.matches.append((usage, fills))
                label, agreed = self._nearest(usage.reading, fills)
                wrong = (
                    len(fills) - agreed
                    if self.complete
                    else _clashes(fills, self.labels.get(usage.reading, ()))
                )
                if not self.complete and agreed < self.least_slots and _is_supposed(usage, fills):
                    wrong = len(fills)
                # A document that says the same again is no more evidence.
                said = usage.reading, frozenset((s, e) for s, own in fills.items() for e in own)
                is_new = said not in counted
                counted.add(said)
                evidence.wrong += is_new * wrong
                if agreed >= self.least_slots:
                    evidence.right += is_new * agreed
                    evidence.confirming.append((usage, label))
                    evidence.events.add(_event_of(usage, fills))
        return evidence

    def _nearest(self, reading: Reading, fills: Fills) -> tuple[Label, int]:
        scored = (
            (label, sum(not own.isdisjoint(label.fills.get(s, ())) for s, own in fills.items()))
            for label in self.labels.get(reading, ())
        )
        return max(scored, key=lambda pair: pair[1], default=(Label({}, {}), 0))

    def select(self, ranked: Iterable[Evidence], slot_iris: Mapping[str, str]) -> list[Evidence]:
        """Keep the frames that add to the packs and to the frames above them, and do no harm."""
        kept = []
        at_trigger: set[tuple[Reading, int, str, str]] = set()
        in_document: set[tuple[Reading, str, str]] = set()
        for evidence in ranked:
            fills = {
                (usage.reading, usage.at, slot, entity)
                for usage, found in evidence.matches
                for slot, entities in found.items()
                for entity in entities
                if (slot_iris.get(slot), entity) not in usage.known
            }
            useful = {f[0] for f in fills - at_trigger if self._is_right(f[0], f[2], f[3])}
            # "Acme expects" is often said of the buyer, but seldom of one that was not yet known.
            fresh = {
                (reading, slot, entity)
                for reading, _, slot, entity in fills
                if (slot_iris.get(slot), entity) not in reading.known
            } - in_document
            right = sum(self._is_right(*fill) for fill in fresh)
            harms = self.complete and right < self.least_precision * len(fresh)
            if len(useful) >= self.least_count and not harms:
                kept.append(evidence)
                at_trigger |= fills
                in_document |= fresh
        return kept

    def _is_right(self, reading: Reading, slot: str, entity: str) -> bool:
        return any(entity in label.fills.get(slot, ()) for label in self.labels.get(reading, ()))
