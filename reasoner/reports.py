"""Check each event of a scenario against its class's restrictions, and rate it."""

from collections.abc import Iterator

from lasie.ontology.graph import IRI, Term
from lasie.ontology.vocabulary import LASIE

from .confidence import Confidence
from .facts import Facts
from .lifting import Lifter
from .merging import Report, Support
from .schema import Schemas, Slot


class ReportReader:
    """Notes on each event that falls short why it does."""

    def __init__(
        self,
        schemas: Schemas,
        derived: Facts,
        lifter: Lifter,
        confidence: Confidence,
        scored: set[str],
    ) -> None:
        self._schemas, self._derived, self._lifter = schemas, derived, lifter
        self._confidence, self._scored = confidence, scored

    def read(self, event: IRI, least: float) -> Iterator[Report]:
        """Yield a report for each scenario that an event belongs to, if it is sure enough."""
        graph, kinds = self._derived.graph, self._derived.classes(event)
        schema, anchor = self._schemas.of(*kinds), self._lifter.anchor(event, self._derived)
        if not schema.scenarios or not anchor:
            return
        values = {
            slot: found
            for slot in schema.slots.values()
            if (found := [v for v in graph.values(event, slot.iri) if self._can_show(slot, v)])
        }
        stated = {slot for slot in values if not slot.hidden} - {s for s, _ in schema.constants}
        lacks = [self._lack(slot) for slot in schema.required if slot not in values]
        lacks = lacks or ["no slot is filled"] * (not stated and not schema.settings)
        rating = self._confidence.of_event(event, schema, anchor)
        faults = graph.texts(event, LASIE.outOfScope)
        is_rated_later = not self._scored.isdisjoint(schema.scenarios)
        if not lacks and not is_rated_later and rating < least:
            faults.append(f"its confidence, {rating:.2f}, is below this mode's {least:.2f}")
        for reason in faults or lacks:
            self._derived.add(event, LASIE.whyNot, reason)
        determiners = {m.feature(LASIE.determiner) for m in self._lifter.triggers(event)}
        refers_back = not determiners.isdisjoint({"definite", "demonstrative"})
        for scenario in () if faults else schema.scenarios:
            fills = {
                slot: {v: self._support(event, slot, v, rating, schema.required) for v in found}
                for slot, found in values.items()
                if not slot.hidden
            }
            yield Report(
                scenario, [event], kinds, schema, anchor, fills, not lacks, refers_back, [rating]
            )

    def _lack(self, slot: Slot) -> str:
        return f"nothing {'with a name ' * slot.needs_name}was found for {slot.name}"

    def _support(
        self, event: IRI, slot: Slot, value: Term, rating: float, required: tuple[Slot, ...]
    ) -> Support:
        own = 1 if slot in required else self._confidence.of_fill(event, slot, value)
        return Support([event], [rating * own])

    def _can_show(self, slot: Slot, value: Term) -> bool:
        """Say whether a value has words to show. An event as a filler has none."""
        if not isinstance(value, IRI):
            return True
        if value in self._lifter.by_node:
            return self._lifter.admits(slot, value)
        return not value.startswith("urn:lasie:document:")
