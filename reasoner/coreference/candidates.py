"""The hard conditions of coreference: which earlier mentions an anaphor could refer to at all."""

from collections import defaultdict, deque
from collections.abc import Iterator
from itertools import islice

from lasie.ontology.vocabulary import LASIE

from ..mentions import Mention
from .entities import Entities, Entity
from .salience import Salience

PARTICIPANTS = frozenset({"i", "we", "you"})
VALUES = (LASIE.Date, LASIE.Time, LASIE.Money, LASIE.Percent, LASIE.Nationality)

# News paragraphs are often one sentence long, so the paper's windows are widened.
_PRONOUN_PARAGRAPHS, _DESCRIPTION_PARAGRAPHS = 3, 2
_MOST_CANDIDATES, _MOST_REPEATS = 10, 4
_POINTING = frozenset({"definite", "demonstrative"})
_VAGUE = frozenset({LASIE.Object, LASIE.Agent})


def clause_mates(mention: Mention) -> list[Mention]:
    """Return the other arguments of its verbs, which only a reflexive can repeat."""
    return [
        mate
        for role, verb in mention.governors
        if verb.kind == "verb" and role not in {LASIE.controller, LASIE.complement}
        for own_role in (LASIE.subject, LASIE.object)
        for mate in verb.roles.get(own_role, ())
        if mate is not mention
    ]


def _is_main_subject(mention: Mention) -> bool:
    verbs = mention.governed_as(LASIE.subject)
    return mention.kind != "pronoun" and any(not verb.governors for verb in verbs)


class Candidates:
    """Lists candidates, nearest first. A repeated word is looked for in the whole text."""

    def __init__(self, entities: Entities, salience: Salience) -> None:
        self._entities, self._salience, self._world = entities, salience, entities.world
        self._by_word: dict[str, deque[Mention]] = defaultdict(lambda: deque(maxlen=_MOST_REPEATS))

    def remember(self, mention: Mention) -> None:
        """Make a mention findable by its head, or by the last word of its name."""
        self._by_word[mention.lemma.rpartition(" ")[2]].appendleft(mention)

    def of(self, anaphor: Mention) -> list[Mention]:
        """Return the candidates for a pronoun or description."""
        entities, own = self._entities, self._entities.of(anaphor)
        is_pronoun = anaphor.kind == "pronoun"
        found = self._for_pronoun(anaphor, own) if is_pronoun else self._for_noun(anaphor, own)
        rivals = {entities.of(mate) for mate in clause_mates(anaphor)}
        bound = anaphor.feature(LASIE.form) == "reflexive" and bool(rivals)
        allowed = (
            other
            for other in found
            if (entity := entities.of(other)) is not own and (entity in rivals) == bound
            if not (own.best_name and entity.best_name)
            if not other.begin <= anaphor.begin < other.end
            or (is_pronoun and other.end > anaphor.end > other.core[1])
            if not anaphor.begin <= other.begin < anaphor.end
        )
        return list(islice(dict.fromkeys(allowed), _MOST_CANDIDATES))

    def _for_pronoun(self, pronoun: Mention, own: Entity) -> Iterator[Mention]:
        if pronoun.lemma not in PARTICIPANTS:
            # "Following his appointment, Hale said": a fronted phrase may look ahead.
            subjects = (m for m in self._salience.nouns(pronoun.sentence) if _is_main_subject(m))
            for other in islice(subjects, 1):
                if other.begin > pronoun.begin and self._suits(pronoun, own, other):
                    yield other
            for other, _ in self._salience.before(pronoun, _PRONOUN_PARAGRAPHS):
                if self._suits(pronoun, own, other):
                    yield other
        if pronoun.lemma not in {"it", "they"}:
            yield from (m for m in self._by_word[pronoun.lemma] if m.kind == "pronoun")

    def _suits(self, pronoun: Mention, own: Entity, other: Mention) -> bool:
        world, entity = self._world, self._entities.of(other)
        kind = entity.classes[0]
        if kind in VALUES or (other.kind == "pronoun" and other.lemma != pronoun.lemma):
            return False
        animate = world.inherited(kind, LASIE.animate)
        if pronoun.lemma == "they":
            # Singular "they" is for bodies, and for people of whom the text gives no gender.
            lone = world.is_a(entity.classes, LASIE.Agent) and not entity.gender
            return entity.number == "plural" or lone
        if not self._entities.agree(own, entity):
            return False
        if pronoun.lemma == "it":
            return not animate and (
                pronoun.classes[0] in _VAGUE or self._entities.may_be_one(own, entity)
            )
        return bool(animate) or (kind in _VAGUE and bool(entity.best_name))

    def _for_noun(self, noun: Mention, own: Entity) -> Iterator[Mention]:
        entities = self._entities
        if noun.is_listed and not noun.post and noun.feature(LASIE.determiner) in _POINTING:
            near = (other for other, _ in self._salience.before(noun, _DESCRIPTION_PARAGRAPHS))
            topics = (topic for topic in self._salience.topics if topic.begin < noun.begin)
            for other in (*near, *topics):
                entity = entities.of(other)
                known = entity.best_name or (other.is_listed and not other.post)
                if known and entity.classes[0] not in _VAGUE and entities.may_be_one(own, entity):
                    yield other
        for other in self._by_word[noun.lemma]:
            entity = entities.of(other)
            fits = (
                entities.may_be_one(own, entity) if other.name is None else own.number == "singular"
            )
            if other.name:  # "the university" after "Leeds University"
                fits = (
                    fits
                    and not noun.post
                    and not self._world.are_disjoint(own.classes, entity.classes)
                )
            if fits and other.kind != "pronoun":
                yield other
