"""Take a document's statements through frames, presuppositions, coreference and consequences."""

from collections.abc import Sequence
from dataclasses import dataclass

import pyoxigraph

from lasie.ontology.graph import IRI, Graph
from lasie.ontology.packs import Pack
from lasie.ontology.vocabulary import GAF, LASIE, RDF

from .completion import Completer, adopt_new_events
from .coreference.anaphora import Resolver
from .coreference.entities import Entities, Entity
from .coreference.names import NameMatcher
from .coreference.placeholders import find_presupposed
from .coreference.salience import Salience
from .events import EventFinder
from .facts import Facts, load
from .lifting import Lifter
from .mentions import ATTRIBUTE_KINDS, Mention, read_discourse
from .posts import Posts
from .ranges import Ranges
from .rules import RuleRun, read_rules
from .schema import Schemas, Slot
from .templates import TemplateWriter
from .world import World

# Until coreference, types and slots are said of mentions. That draft stays out of the result.
_DRAFT = pyoxigraph.NamedNode("urn:lasie:draft")


@dataclass(frozen=True)
class DiscourseModel:
    """A document's finished graph, in the default graph of `store` and in its two parts."""

    store: pyoxigraph.Store
    stated: Graph
    derived: Graph


class Reasoner:
    """The compiled ontology. It keeps no state between documents, so threads may share one.

    Raises:
        PackError: A frame or rule is faulty.
    """

    def __init__(self, packs: Sequence[Pack]) -> None:
        self.world = World(packs)
        self.schemas = Schemas(self.world)
        self.events = EventFinder(self.world, self.schemas)
        self.posts = Posts(self.world)
        self.presuppositions = read_rules(self.world, LASIE.presupposition)
        self.consequences = read_rules(self.world, LASIE.consequence)

    def interpret(self, stated: Graph, *, names_only: bool = False) -> DiscourseModel:
        """Return what a document's statements mean.

        Raises:
            RuleLimitError: A pack's rules do not stop.
        """
        reading = _Reading(self, stated)
        if names_only:
            reading.lifter.write_entities(list(reading.discourse.mentions.values()))
        else:
            reading.presuppose()
            reading.resolve()
            reading.conclude()
        reading.derived.save()
        return DiscourseModel(reading.derived.store, stated, reading.derived.graph)


class _Reading:
    """The reasoner's work on one document."""

    def __init__(self, reasoner: Reasoner, stated: Graph) -> None:
        self._reasoner, world = reasoner, reasoner.world
        store = pyoxigraph.Store()
        load(store, stated)
        self._draft, self.derived = Facts(world, store, _DRAFT), Facts(world, store)
        self.discourse = read_discourse(stated, world)
        self._entities = Entities(world)
        self.lifter = Lifter(self.discourse, self._entities, reasoner.schemas, self.derived)
        self._events: list[IRI] = []
        # Names go first, so that frames know "Perry" for the company that it is.
        NameMatcher(self.discourse, self._entities).run()

    def presuppose(self) -> None:
        reasoner, discourse, draft = self._reasoner, self.discourse, self._draft
        reasoner.posts.add_twins(discourse)
        reasoner.events.describe_objects(discourse, draft)
        for mention in discourse.mentions.values():
            reasoner.posts.describe(mention, discourse, draft)
        self._events = reasoner.events.find(discourse, draft)
        kinds = {kind for mention in discourse.mentions.values() for kind in mention.classes}
        draft.changes.update({a for kind in kinds for a in reasoner.world.ancestors(kind)})
        draft.changes.update({p for mention in discourse.mentions.values() for p in mention.stated})
        rules = RuleRun(reasoner.presuppositions, draft, discourse.iri, self._type_mentions)
        rules.run(lambda: adopt_new_events(draft, self._events))
        for node, mention in discourse.mentions.items():
            if draft.graph.values(node, RDF.type):
                mention.classes = draft.classes(node)
            self._entities.refresh(mention)
        ranges = Ranges(reasoner.world)

        def admits(slot: Slot, node: IRI) -> bool:
            mention = discourse.mentions.get(node)
            return not mention or bool(ranges.fillers([mention], slot.ranges))

        Completer(reasoner.schemas, draft, admits, None).complete(self._events)

    def _type_mentions(self) -> None:
        for node, mention in self.discourse.mentions.items():
            if mention.kind != "verb":
                for kind in mention.classes:
                    self._draft.add(node, RDF.type, kind)

    def resolve(self) -> None:
        discourse, draft, lifter = self.discourse, self._draft, self.lifter
        fills = {
            value
            for event in self._events
            for predicate, values in draft.graph.nodes[event].items()
            for value in values
            if (event, predicate, value) in draft.reasons
        }
        stated = {triple[2] for triple in draft.reasons if triple[0] != triple[2]}
        only_posts = {
            title
            for title in discourse.mentions.values()
            if title.post and title.post.node in fills and title.node not in fills
            if title.kind not in ATTRIBUTE_KINDS and not title.apposed() and not _is_argument(title)
        }
        self._salience = Salience(discourse, self._entities, only_posts)
        Resolver(discourse, self._entities, self._salience).run()
        lifter.write_entities(
            [
                mention
                for mention in discourse.mentions.values()
                if mention.kind != "verb" and mention not in only_posts
                if mention.kind != "modifier" or mention.node in stated
            ]
        )
        lifter.write_verbs({m for e in self._events for m in draft.graph.links(e, GAF.denotedBy)})
        lifter.write_properties(draft, self._events)
        self._events = lifter.write_events(draft, self._events)

    def conclude(self) -> None:
        reasoner, derived, iri = self._reasoner, self.derived, self.discourse.iri
        completer = Completer(reasoner.schemas, derived, self.lifter.admits, self._search)

        def complete_new() -> None:
            adopt_new_events(derived, self._events)
            completer.complete(self._events)

        completer.complete(self._events)
        RuleRun(reasoner.consequences, derived, iri, lambda: None).run(complete_new)
        TemplateWriter(reasoner.world, reasoner.schemas, derived, self.lifter).write(
            iri, self._events
        )
        for number, ((subject, predicate, value), reason) in enumerate(derived.reasons.items()):
            said = {
                LASIE.about: subject,
                LASIE.slot: predicate,
                LASIE.derived: value,
                LASIE.rule: reason,
            }
            derived.describe(
                IRI(f"{iri}#d{number}"), [LASIE.Derivation], {p: [v] for p, v in said.items()}
            )

    def _search(self, event: IRI, slot: Slot, kinds: tuple[IRI, ...]) -> IRI | None:
        trigger, world = self.lifter.anchor(event, self.derived), self._reasoner.world
        schema = self._reasoner.schemas.of(*self.derived.classes(event))
        others = (other.iri for other in schema.slots.values() if not other.hidden)
        taken = {node for other in others for node in self.derived.graph.links(event, other)}

        def fits(entity: Entity) -> bool:
            known = not kinds or any(world.is_a(entity.classes, kind) for kind in kinds)
            node = entity.node
            return (
                known and node is not None and node not in taken and self.lifter.admits(slot, node)
            )

        found = trigger and find_presupposed(trigger, fits, self._entities, self._salience)
        return found.node if found else None


def _is_argument(title: Mention) -> bool:
    """Say whether a title is a subject, as in "the president resigned", and so a person."""
    return bool(title.governed_as(LASIE.subject))
