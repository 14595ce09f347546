"""Fill a finished report's empty slots: from its sentences, the header or a constant."""

from collections.abc import Iterable

from lasie.ontology.graph import IRI
from lasie.ontology.vocabulary import LASIE

from .facts import Facts
from .lifting import Lifter
from .mentions import Discourse, Sentence, first
from .merging import Report, Support
from .schema import Slot
from .world import World

_GUESS_CONFIDENCE = 0.5
_HEADER_SENTENCES, _MOST_EVENTS = 6, 8


def add_defaults(
    report: Report, world: World, discourse: Discourse, derived: Facts, lifter: Lifter
) -> None:
    """Apply a class's lasie:fromSentence and lasie:fromHeader, and a slot's lasie:default."""
    above = [ancestor for kind in report.kinds for ancestor in world.ancestors(kind)]
    from_sentence, from_header = (
        {slot for kind in above for slot in world.graph.links(kind, predicate)}
        for predicate in (LASIE.fromSentence, LASIE.fromHeader)
    )
    anchors = (lifter.anchor(event, derived) for event in report.events[:_MOST_EVENTS])
    own = [anchor.sentence for anchor in anchors if anchor]
    dateline = [s for s in discourse.sentences[:_HEADER_SENTENCES] if s.section == "dateline"]
    taken = {fill for fills in report.fills.values() for fill in fills}

    def named_in(sentences: Iterable[Sentence], slot: Slot) -> IRI | None:
        nodes = (
            lifter.node_of(mention)
            for sentence in sentences
            for mention in sentence.mentions
            if mention.name and any(world.is_a(mention.classes, kind) for kind in slot.ranges)
        )
        return next((node for node in nodes if node not in taken), None)

    event = report.events[0]
    for slot in (slot for slot in report.schema.slots.values() if slot not in report.fills):
        support = Support([event], [_GUESS_CONFIDENCE])
        if value := first(world.graph.nodes.get(slot.iri, {}), LASIE.default):
            support.confidences, reason = list(report.confidences), "the slot's default"
        elif value := slot.iri in from_sentence and named_in(own, slot):
            reason = "a fitting name in the same sentence"
        elif value := slot.iri in from_header and named_in(dateline, slot):
            support.by_default, reason = True, "a default from the dateline"
        else:
            continue
        derived.add(event, slot.iri, value, reason)
        report.fills[slot] = {value: support}
