"""Describe each merged report as a template."""

from dataclasses import dataclass

from lasie.ontology.graph import IRI, Description, Term, Typed, local_name
from lasie.ontology.vocabulary import LASIE, NIF, PROV, RDFS, XSD

from .confidence import MODES, Confidence, either
from .facts import Facts
from .lifting import Lifter
from .mentions import Discourse, first
from .merging import Report, Support
from .schema import Schemas, Slot
from .summaries import summarise
from .timeline import Timeline
from .world import World


def _decimal(number: float) -> Typed:
    return Typed(f"{number:.2f}", XSD.decimal)


@dataclass
class TemplateWriter:
    """Adds one document's templates to its graph."""

    world: World
    schemas: Schemas
    discourse: Discourse
    derived: Facts
    lifter: Lifter
    confidence: Confidence
    timeline: Timeline

    def write(self, number: int, report: Report) -> None:
        """Add the template that stands at a place in the document's order."""
        node, graph = IRI(f"{self.discourse.iri}#t{number}"), self.derived.graph
        status = first(graph.nodes[report.events[0]], LASIE.status, "happened")
        rating = round(either(report.confidences), 2)
        description: Description = {
            NIF.referenceContext: [self.discourse.iri],
            LASIE.position: [number],
            LASIE.scenario: [report.scenario],
            LASIE.status: [status],
            LASIE.confidence: [_decimal(rating)],
            LASIE.mode: [
                next(
                    (m for m in MODES if rating >= self.confidence.threshold(m, report.kinds)),
                    "broad",
                )
            ],
            LASIE.evidence: self._gathered(report.events, LASIE.evidence),
            LASIE.attributedTo: self._gathered(report.events, LASIE.attributedTo)[:1],
            LASIE.historical: list(graph.values(report.events[0], LASIE.historical)),
            PROV.wasDerivedFrom: list(dict.fromkeys(report.events)),
            LASIE.fill: [],
        }
        slots = list(self.schemas.of(*report.kinds).slots.values())
        for slot in (
            slot for slot in dict.fromkeys([*slots, *report.fills]) if slot in report.fills
        ):
            description[slot.iri] = list(report.fills[slot])
            for value, support in report.fills[slot].items():
                position = len(description[LASIE.fill])
                fill = IRI(f"{node}-{position}")
                description[LASIE.fill].append(fill)
                said = self._fill(slot, value, support) | self._details(slot, value, support)
                said[LASIE.position] = [position]
                self.derived.describe(fill, (), said)
        if summary := self._summary(report, status):
            description[LASIE.summaryText] = [summary]
        self.derived.describe(node, [LASIE.Template], description)
        dates = next((f for slot, f in report.fills.items() if slot.iri == LASIE.date), {})
        stated = [IRI(date) for date, support in dates.items() if not support.by_default]
        self.timeline.bound_by_date(node, stated, status)

    def _gathered(self, events: list[IRI], predicate: IRI) -> list[Term]:
        graph = self.derived.graph
        return list(dict.fromkeys(v for event in events for v in graph.values(event, predicate)))

    def _words(self, value: Term) -> str:
        if not isinstance(value, IRI):
            return value.lexical if isinstance(value, Typed) else str(value)
        entity = self.lifter.by_node.get(value)
        if entity and (mention := entity.label()):
            return self.discourse.words(mention)
        return next(iter(self.world.graph.texts(value, RDFS.label)), local_name(value))

    def _fill(self, slot: Slot, value: Term, support: Support) -> Description:
        said: Description = {
            LASIE.slot: [slot.iri],
            RDFS.label: [self._words(value)],
            LASIE.confidence: [_decimal(either(support.confidences))],
            PROV.wasDerivedFrom: list(dict.fromkeys(support.events)),
        }
        if support.by_default:
            said[LASIE.byDefault] = [True]
        if isinstance(value, IRI):
            said[LASIE.filler] = [value]
            entity = self.lifter.by_node.get(value)
            if entity and (mention := entity.label()):
                said[NIF.beginIndex], said[NIF.endIndex] = [mention.core[0]], [mention.core[1]]
        return said

    def _details(self, slot: Slot, value: Term, support: Support) -> Description:
        """Return what a fill's own events and entity say: whether a person has started."""
        found: Description = {}
        for node in (*support.events, IRI(value)):
            for detail in self.schemas.of(*self.derived.classes(node)).slots.values():
                values = self.derived.graph.values(node, detail.iri)
                if values and slot.iri in detail.detail_of:
                    found.setdefault(detail.iri, list(values[:1]))
        return found

    def _summary(self, report: Report, status: str) -> str | None:
        words = {slot.name: list(map(self._words, fills)) for slot, fills in report.fills.items()}
        plural, nouns = set(), set()
        for slot, fills in report.fills.items():
            entity = self.lifter.by_node.get(IRI(next(iter(fills))))
            mention = entity and entity.label()
            if entity and mention:
                plural |= {slot.name} if entity.number == "plural" else set()
                if mention.feature(LASIE.determiner) and not self.world.is_a(
                    entity.classes, LASIE.Post
                ):
                    nouns.add(slot.name)
        for name in nouns - {s.name for s in report.fills if self._is_named(report, s)}:
            words[name][0] = f"the {words[name][0]}"
        return summarise(self.world, report.kinds, words, plural, status)

    def _is_named(self, report: Report, slot: Slot) -> bool:
        return bool(self.derived.graph.values(IRI(next(iter(report.fills[slot]))), LASIE.fullName))
