"""Draw together the events that report one and the same thing."""

from collections import defaultdict, deque
from collections.abc import Callable
from dataclasses import dataclass, field

from lasie.ontology.graph import IRI, Graph, Term, Typed
from lasie.ontology.vocabulary import LASIE

from .mentions import Mention
from .schema import Schema, Slot
from .world import World

# An event with no key is compared with this many others, which keeps the work linear.
_MOST_COMPARED = 30


@dataclass(eq=False)
class Support:
    """The events that give a fill, and the confidence that each gives it."""

    events: list[IRI] = field(default_factory=list)
    confidences: list[float] = field(default_factory=list)
    by_default: bool = False


@dataclass(eq=False)
class Report:
    """One or more events of a scenario, with their fills together.

    One that is not `complete`, such as "the appointment", can only add to another.
    """

    scenario: str
    events: list[IRI]
    kinds: tuple[IRI, ...]
    schema: Schema
    anchor: Mention
    fills: dict[Slot, dict[Term, Support]]
    complete: bool
    refers_back: bool
    confidences: list[float]
    latest: Mention | None = None

    @property
    def last(self) -> Mention:
        """Return the trigger of its most recent event."""
        return self.latest or self.anchor


@dataclass(frozen=True)
class _Pair:
    """A later and an earlier report, with the fills that identify each."""

    new: Report
    old: Report
    ours: set[Term]
    theirs: set[Term]
    blocking: bool

    @property
    def gap(self) -> int:
        return self.new.anchor.sentence.paragraph - self.old.last.sentence.paragraph


# The settings under which events merge, after PROTEUS.
_JOINS: dict[str, Callable[[_Pair], bool]] = {
    "same target": lambda pair: bool(pair.ours & pair.theirs),
    "same sentence": lambda pair: pair.new.anchor.sentence is pair.old.last.sentence,
    "attack and effect": lambda pair: (
        pair.new.schema.is_effect and not (pair.blocking and pair.gap)
    ),
    "effect and attack": lambda pair: pair.old.schema.is_effect and not pair.gap,
    "event anaphora": lambda pair: pair.new.refers_back,
    "general and specific": lambda pair: not (pair.ours and pair.theirs),
}


class Merger:
    """Events are one if they agree on their key or, lacking one, overlap and never clash."""

    def __init__(self, world: World, graph: Graph) -> None:
        self._world, self._graph = world, graph

    def merge(self, reports: list[Report]) -> list[Report]:
        """Return the distinct reports, in the order of the body; the header's come after."""
        merged: list[Report] = []
        keyed: dict[tuple[object, ...], deque[Report]] = defaultdict(
            lambda: deque(maxlen=_MOST_COMPARED)
        )
        for report in sorted(reports, key=lambda r: (r.anchor.sentence.in_header, r.anchor.core)):
            key, in_header = self._key(report), report.anchor.sentence.in_header
            window = merged[:_MOST_COMPARED] if in_header else merged[: -_MOST_COMPARED - 1 : -1]
            near = [other for other in window if other.scenario == report.scenario]
            same = [other for other in keyed.get(key, ()) if self._same_area(report, other)][:1]
            same = same or self._antecedents(
                report, [o for o in near if not (key and self._key(o))]
            )
            for other in same:
                self._absorb(other, report)
            if same or not report.complete:
                continue
            if restated := [other for other in near if self._restates(report, other)]:
                restated[0].events += report.events
            else:
                merged.append(report)
                keyed[key].extend([report] * bool(key))
        return merged

    def _antecedents(self, report: Report, near: list[Report]) -> list[Report]:
        """Return the nearest compatible report, with any that split off from the same words."""
        if report.schema.settings & _JOINS.keys():
            return self._by_settings(report, near)
        fitting = [other for other in near if self._compatible(report, other)]
        if report.complete:
            return fitting[:1]
        return [other for other in fitting if other.anchor is fitting[0].anchor]

    def _by_settings(self, new: Report, near: list[Report]) -> list[Report]:
        """Return the nearest report that one of the class's settings, in their order, joins."""
        settings, ours = new.schema.settings, self._identifying(new)
        allowed = [old for old in near if not self._clash_of_kind(new, old)]
        for name, joins in _JOINS.items():
            for old in allowed if name in settings else ():
                theirs = self._identifying(old)
                pair = _Pair(new, old, ours, theirs, "paragraph blocking" in settings)
                if joins(pair) and (ours & theirs or not self._clash_of_time(new, old)):
                    return [old]
        return []

    def _identifying(self, report: Report) -> set[Term]:
        slots = (slot for slot in report.fills if slot.iri in report.schema.identifying)
        return {fill for slot in slots for fill in report.fills[slot]}

    def _clash_of_kind(self, new: Report, old: Report) -> bool:
        constants = (slot for slot, _ in new.schema.constants if slot in old.fills)
        differ = any(not self._overlap(new, old, slot) for slot in constants)
        return differ or self._world.are_disjoint(new.kinds, old.kinds)

    def _clash_of_time(self, new: Report, old: Report) -> bool:
        dated = (
            slot for slot in new.fills if self._periods(new, slot) and self._periods(old, slot)
        )
        return any(not self._overlap(new, old, slot) for slot in dated)

    def _identity(self, fill: Term) -> Term:
        """Return what two fills must share to be the same: a post's title, a sum's value."""
        if isinstance(fill, IRI):
            for predicate in (LASIE.title, LASIE.value):
                for value in self._graph.values(fill, predicate):
                    return f"{value} {self._graph.texts(fill, LASIE.currency)}"
        return fill

    def _identities(self, report: Report, slot: Slot) -> set[Term]:
        return set(map(self._identity, report.fills.get(slot, ())))

    def _overlap(self, first: Report, second: Report, slot: Slot) -> bool:
        if self._identities(first, slot) & self._identities(second, slot):
            return True
        ours, theirs = (self._periods(report, slot) for report in (first, second))
        return any(a[0] <= b[1] and b[0] <= a[1] for a in ours for b in theirs)  # "May", "May 4"

    def _periods(self, report: Report, slot: Slot) -> list[tuple[Typed, Typed]]:
        return [
            (begin, end)
            for fill in report.fills.get(slot, ())
            for begin in self._graph.values(IRI(fill), LASIE.earliest)
            for end in self._graph.values(IRI(fill), LASIE.latest)
            if isinstance(begin, Typed) and isinstance(end, Typed)
        ]

    def _key(self, report: Report) -> tuple[object, ...]:
        values = [frozenset(self._identities(report, slot)) for slot in report.schema.key]
        # What happened to the same post years ago is another event.
        old = bool(self._graph.values(report.events[0], LASIE.historical))
        when = frozenset(
            self._identity(date) for date in self._graph.links(report.events[0], LASIE.date)
        )
        return (report.scenario, old and when, *values) if values and all(values) else ()

    def _areas(self, report: Report) -> set[str]:
        fills = (fill for slot in report.schema.key for fill in report.fills.get(slot, ()))
        return {area for fill in fills for area in self._graph.texts(IRI(fill), LASIE.area)}

    def _named_slots(self, report: Report) -> list[Slot]:
        return [slot for slot in report.fills if slot.needs_name and slot not in report.schema.key]

    def _same_area(self, first: Report, second: Report) -> bool:
        """Keep "vice president of sales" apart from "of finance", unless one person takes both."""
        ours, theirs = self._areas(first), self._areas(second)
        shared = any(self._overlap(first, second, slot) for slot in self._named_slots(first))
        return not ours or not theirs or bool(ours & theirs) or shared

    def _compatible(self, new: Report, old: Report) -> bool:
        if not any(self._world.on_one_path(a, b) for a in new.kinds for b in old.kinds):
            return False
        shared = [slot for slot in new.fills if slot in old.fills]
        together = new.anchor.sentence is old.anchor.sentence and new.anchor.kind != old.anchor.kind
        constants = {slot for slot, _ in new.schema.constants}
        linked = new.refers_back or together or any(slot not in constants for slot in shared)
        return linked and all(self._overlap(new, old, slot) for slot in shared)

    def _restates(self, header: Report, body: Report) -> bool:
        """Say whether a headline tells, in looser words, of those that the body does."""
        if not header.anchor.sentence.in_header or body.anchor.sentence.in_header:
            return False
        named = (
            slot
            for slot, fills in header.fills.items()
            if any(self._graph.values(IRI(fill), LASIE.fullName) for fill in fills)
        )
        slots = self._named_slots(header) or list(named)
        return bool(slots) and all(
            self._identities(header, slot) <= self._identities(body, slot) for slot in slots
        )

    def _absorb(self, old: Report, new: Report) -> None:
        old.events += new.events
        old.latest = new.anchor
        old.confidences += new.confidences * new.complete
        old.kinds = self._world.most_specific((*old.kinds, *new.kinds))
        for slot, fills in new.fills.items():
            known = {self._identity(fill): found for fill, found in old.fills.get(slot, {}).items()}
            is_closed = bool(known) and (slot.functional or new.anchor.sentence.in_header)
            for fill, support in fills.items():
                same = known.get(self._identity(fill))
                if same is None and not is_closed:
                    same = old.fills.setdefault(slot, {}).setdefault(fill, Support())
                if same is not None:
                    same.events += support.events
                    same.confidences += support.confidences
