"""Entities as growing sets of mentions, and the hard conditions on joining them."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from lasie.ontology.graph import IRI, Description, Term
from lasie.ontology.vocabulary import LASIE, RDF

from ..mentions import ATTRIBUTE_KINDS, Mention
from ..world import World, is_new

_PLURAL_PRONOUNS = frozenset({"they", "we"})


@dataclass(slots=True, eq=False)
class Entity:
    """`best_name` is the fullest of its names. An attribute that is unknown is empty.

    `attributes` are the values of its functional properties, which another entity must share.
    """

    mentions: list[Mention]
    classes: tuple[IRI, ...]
    gender: str
    number: str
    best_name: Mention | None
    in_header: bool
    lemmas: set[str] = field(default_factory=set)
    individual: IRI | None = None
    attributes: dict[IRI, set[Term]] = field(default_factory=dict)
    node: IRI | None = None

    def label(self) -> Mention | None:
        """Return the mention that best says what it is. A pronoun says nothing."""
        nouns = (mention for mention in self.mentions if mention.kind != "pronoun")
        return self.best_name or min(nouns, key=lambda m: m.sentence.in_header, default=None)


def _fullness(name: Mention) -> tuple[bool, int, int]:
    return not name.sentence.in_header, name.core[1] - name.core[0], -name.begin


class Entities:
    """The entities of one document. `links` holds each mention's antecedent and the reason."""

    def __init__(self, world: World) -> None:
        self.world = world
        self.links: dict[Mention, tuple[Mention, str]] = {}
        self._of: dict[Mention, Entity] = {}
        self._by_node: dict[Term, Mention] = {}

    def of(self, mention: Mention) -> Entity:
        """Return what a mention denotes: at first, an entity of its own."""
        entity = self._of.get(mention)
        if entity is None:
            inherited = self.world.inherited(mention.classes[0], LASIE.gender)
            if mention.kind == "pronoun":
                plural = mention.lemma in _PLURAL_PRONOUNS
                number = "plural" if plural else "" if mention.lemma == "you" else "singular"
            else:
                number = mention.feature(LASIE.number) or "singular"
            entity = self._of[mention] = Entity(
                [mention],
                mention.classes,
                mention.feature(LASIE.gender) or str(inherited or ""),
                number,
                mention if mention.name else None,
                mention.sentence.in_header,
                set() if mention.kind == "pronoun" or mention.name else {mention.lemma},
                mention.feature(LASIE.individual) or None,
            )
            if entity.individual:
                self._note(entity, self.world.graph.nodes[entity.individual])
        return entity

    def _note(self, entity: Entity, said: Description) -> None:
        for predicate, values in said.items():
            if (axioms := self.world.properties.get(predicate)) and axioms.functional:
                entity.attributes.setdefault(predicate, set()).update(values)

    def _value(self, term: Term) -> object:
        """Return what a value must share with another: two mentions share their entity."""
        mention = self._by_node.get(term)
        if mention is None:
            return term
        found = self.of(mention)
        return found.individual or (found if found.best_name else found.mentions[0].lemma)

    def join_individuals(self, mentions: Iterable[Mention]) -> None:
        """Join the names that a pack lists for one individual."""
        seen: dict[IRI, Mention] = {}
        for mention in mentions:
            self._by_node[mention.node] = mention
            if mention.name and (individual := mention.feature(LASIE.individual)):
                self.join(mention, seen.setdefault(individual, mention), "a pack's individual")

    def refresh(self, mention: Mention, said: Description | None) -> None:
        """Take in the class and the properties that frames and rules have given a mention."""
        if said and len(said) > (RDF.type in said):
            self._note(self.of(mention), said)
        entity = self._of.get(mention)
        if entity is None or mention.classes == entity.classes:
            return
        if self.share_path(entity.classes, mention.classes):
            entity.classes = self.world.most_specific((*entity.classes, *mention.classes))
        elif entity.best_name is None or entity.best_name.certainty <= mention.certainty:
            entity.classes = mention.classes

    def share_path(self, first: tuple[IRI, ...], second: tuple[IRI, ...]) -> bool:
        """Say whether some class of one lies on a path with some class of the other."""
        return any(self.world.on_one_path(a, b) for a in first for b in second)

    def agree(self, first: Entity, second: Entity) -> bool:
        """Say whether two entities have no clash of gender, number, identity or attribute."""
        if first.gender and second.gender and first.gender != second.gender:
            return False
        if first.number and second.number and first.number != second.number:
            return False
        if first.individual and second.individual and first.individual != second.individual:
            return False
        return not first.attributes or all(
            {*map(self._value, first.attributes[predicate])} & {*map(self._value, values)}
            for predicate, values in second.attributes.items()
            if predicate in first.attributes
        )

    def may_be_one(self, first: Entity, second: Entity) -> bool:
        """Say whether the ontology allows it: a path between their classes, and no clash."""
        if not self.share_path(first.classes, second.classes) or not self.agree(first, second):
            return False
        several = len(first.classes) + len(second.classes) > 2
        return not (several and self.world.are_disjoint(first.classes, second.classes))

    def join(self, mention: Mention, antecedent: Mention, reason: str) -> None:
        """Make two mentions' entities one. Where their classes clash, the surer name's holds."""
        new, old = self.of(mention), self.of(antecedent)
        if new is old:
            return
        self.links.setdefault(mention, (antecedent, reason))
        lead, other = sorted((old, new), key=_authority, reverse=True)
        fitting = [
            k for k in other.classes if not is_new(k) and self.share_path(lead.classes, (k,))
        ]
        if other.mentions[0].kind == "pronoun" and lead.classes != (LASIE.Object,):
            fitting = []  # "she" gives a gender, not a class
        elif lead.best_name and not other.best_name and mention.kind not in ATTRIBUTE_KINDS:
            # "The agency" may be said loosely of what has a name; an apposition is exact.
            fitting = [
                k
                for k in fitting
                if antecedent.kind in ATTRIBUTE_KINDS or mention.roles.get(LASIE.modifier)
            ]
        classes = self.world.most_specific((*lead.classes, *fitting))
        names = [name for name in (old.best_name, new.best_name) if name]
        kept, absorbed = (old, new) if len(old.mentions) >= len(new.mentions) else (new, old)
        kept.classes, kept.number = classes, lead.number or other.number
        kept.gender = old.gender or new.gender
        kept.best_name = max(names, key=_fullness, default=None)
        kept.in_header = old.in_header or new.in_header
        kept.individual = old.individual or new.individual
        for predicate, values in absorbed.attributes.items():
            kept.attributes.setdefault(predicate, set()).update(values)
        kept.lemmas |= absorbed.lemmas
        kept.mentions += absorbed.mentions
        for moved in absorbed.mentions:
            self._of[moved] = kept


def _authority(entity: Entity) -> tuple[bool, bool, int]:
    name = entity.best_name
    classified = entity.classes != (LASIE.Object,) and not is_new(entity.classes[0])
    said = entity.mentions[0].kind != "pronoun" or len(entity.mentions) > 1
    return classified and (said or bool(name)), said, 1 + name.certainty if name else 0
