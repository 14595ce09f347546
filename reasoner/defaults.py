"""Fill what is still empty when a report is finished: from the header, or with a constant."""

from lasie.ontology.vocabulary import LASIE

from .facts import Facts
from .lifting import Lifter
from .mentions import Discourse, first
from .merging import Report, Support
from .world import World

FROM_HEADER = "a default from the dateline"
_HEADER_CONFIDENCE = 0.5
_HEADER_SENTENCES = 6


def add_defaults(
    report: Report, world: World, discourse: Discourse, derived: Facts, lifter: Lifter
) -> None:
    """Apply each empty slot's lasie:default, or the class's lasie:fromHeader."""
    above = [ancestor for kind in report.kinds for ancestor in world.ancestors(kind)]
    from_header = {slot for kind in above for slot in world.graph.links(kind, LASIE.fromHeader)}
    event = report.events[0]
    for slot in (slot for slot in report.schema.slots.values() if slot not in report.fills):
        if value := first(world.graph.nodes.get(slot.iri, {}), LASIE.default):
            derived.add(event, slot.iri, value, "the slot's default")
            report.fills[slot] = {value: Support([event], list(report.confidences))}
        elif slot.iri in from_header:
            nodes = (
                node
                for sentence in discourse.sentences[:_HEADER_SENTENCES]
                if sentence.section == "dateline"
                for mention in sentence.mentions
                if mention.name and any(world.is_a(mention.classes, k) for k in slot.ranges)
                if (node := lifter.node_of(mention))
            )
            if node := next(nodes, None):
                derived.add(event, slot.iri, node, FROM_HEADER)
                report.fills[slot] = {node: Support([event], [_HEADER_CONFIDENCE], by_default=True)}
