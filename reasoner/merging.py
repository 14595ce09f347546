"""Draw together the events that report one and the same thing."""

from collections import defaultdict, deque
from dataclasses import dataclass

from lasie.ontology.graph import IRI, Graph, Term
from lasie.ontology.vocabulary import LASIE

from .mentions import Mention
from .schema import Schema, Slot
from .world import World

# An event with no key is compared with this many earlier ones, which keeps the work linear.
_MOST_COMPARED = 30


@dataclass(eq=False)
class Report:
    """One or more events of a scenario, with their fills together."""

    events: list[IRI]
    kinds: tuple[IRI, ...]
    schema: Schema
    anchor: Mention
    fills: dict[Slot, list[Term]]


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
            key = self._key(report)
            same = next(
                (other for other in keyed.get(key, ()) if self._same_area(report, other)), None
            )
            near = [
                other
                for other in (
                    merged[:_MOST_COMPARED]
                    if report.anchor.sentence.in_header
                    else merged[: -_MOST_COMPARED - 1 : -1]
                )
                if other.schema.scenario == report.schema.scenario
            ]
            same = same or next(
                (o for o in near if not (key and self._key(o)) and self._compatible(report, o)),
                None,
            )
            if same:
                self._absorb(same, report)
            elif restated := [other for other in near if self._restates(report, other)]:
                restated[0].events += report.events
            else:
                merged.append(report)
                same = report
            if same and key and same not in keyed[key]:
                keyed[key].append(same)
        return merged

    def _identity(self, fill: Term) -> Term:
        """Return what two fills must share to be the same: a post's title, a sum's value."""
        if isinstance(fill, IRI):
            for predicate in (LASIE.title, LASIE.value):
                for value in self._graph.values(fill, predicate):
                    return f"{value} {self._graph.texts(fill, LASIE.currency)}"
        return fill

    def _identities(self, report: Report, slot: Slot) -> set[Term]:
        return set(map(self._identity, report.fills.get(slot, ())))

    def _key(self, report: Report) -> tuple[object, ...]:
        values = [frozenset(self._identities(report, slot)) for slot in report.schema.key]
        return (report.schema.scenario, *values) if values and all(values) else ()

    def _same_area(self, first: Report, second: Report) -> bool:
        """Keep "vice president of sales" apart from "of finance", unless one person takes both."""
        ours, theirs = (
            {
                area
                for slot in report.schema.key
                for fill in report.fills[slot]
                for area in self._graph.texts(IRI(fill), LASIE.area)
            }
            if self._key(report)
            else set()
            for report in (first, second)
        )
        return (
            not ours
            or not theirs
            or bool(ours & theirs)
            or any(
                self._identities(first, slot) & self._identities(second, slot)
                for slot in first.fills
                if slot.needs_name and slot not in first.schema.key
            )
        )

    def _compatible(self, new: Report, old: Report) -> bool:
        if not any(self._world.on_one_path(a, b) for a in new.kinds for b in old.kinds):
            return False
        overlaps = [
            bool(self._identities(new, slot) & self._identities(old, slot))
            for slot in new.fills.keys() & old.fills.keys()
        ]
        refers_back = new.anchor.feature(LASIE.determiner) in {"definite", "demonstrative"}
        together = new.anchor.sentence is old.anchor.sentence and new.anchor.kind != old.anchor.kind
        return all(overlaps) and (bool(overlaps) or refers_back or together)

    def _restates(self, header: Report, body: Report) -> bool:
        """Say whether a headline tells, in looser words, of the people that the body does."""
        if not header.anchor.sentence.in_header or body.anchor.sentence.in_header:
            return False
        slots = [slot for slot in header.fills if slot.needs_name and slot not in header.schema.key]
        return bool(slots) and all(
            self._identities(header, slot) <= self._identities(body, slot) for slot in slots
        )

    def _absorb(self, old: Report, new: Report) -> None:
        old.events += new.events
        old.kinds = self._world.most_specific((*old.kinds, *new.kinds))
        for slot, fills in new.fills.items():
            known = self._identities(old, slot)
            if not (known and (slot.functional or new.anchor.sentence.in_header)):
                fresh = [fill for fill in fills if self._identity(fill) not in known]
                old.fills[slot] = old.fills.get(slot, []) + fresh
