"""Which earlier entities are in the reader's mind at a point in the text."""

import math
from collections.abc import Iterator

from lasie.ontology.vocabulary import LASIE

from ..mentions import ATTRIBUTE_KINDS, Discourse, Mention, Sentence
from .entities import Entities, Entity

# The work for each mention is bounded, however long its paragraph.
_MOST_SENTENCES, _MOST_TOPICS = 6, 12


def role_weight(mention: Mention) -> float:
    """Return how prominent a mention's place in its clause makes it."""
    weight = 0.0
    for role, governor in mention.governors:
        passive = role == LASIE.object and LASIE.voice in governor.stated
        if role == LASIE.subject or passive:
            weight = max(weight, 0.8 if LASIE.voice in governor.stated and not passive else 2.0)
        elif role == LASIE.object:
            weight = max(weight, 1.0)
        elif role == LASIE.possessor:
            weight = max(weight, 0.5)
    return weight


class Salience:
    """Lists candidate antecedents. `topics` are the first things that the document names."""

    def __init__(self, discourse: Discourse, entities: Entities, skipped: set[Mention]) -> None:
        self._sentences, self._entities = discourse.sentences, entities
        self._nouns = {
            sentence: [
                mention
                for mention in sentence.mentions
                if mention.kind != "verb" and mention not in skipped
                if mention.kind != "modifier"
                and (mention.name or mention.kind not in ATTRIBUTE_KINDS)
            ]
            for sentence in discourse.sentences
        }
        self.topics: list[Mention] = []
        self._first_of_type: dict[object, Mention] = {}
        for mention in sorted(discourse.mentions.values(), key=lambda m: m.sentence.in_header):
            family = entities.world.inherited(mention.classes[0], LASIE.nameType)
            if mention.name and family in {"PERSON", "ORGANIZATION", None}:
                self._first_of_type.setdefault(family, mention)
                known = (entities.of(topic) for topic in self.topics)
                if len(self.topics) < _MOST_TOPICS and entities.of(mention) not in known:
                    self.topics.append(mention)

    def nouns(self, sentence: Sentence) -> list[Mention]:
        """Return the mentions of a sentence that can be referred to."""
        return self._nouns[sentence]

    def before(self, mention: Mention, paragraphs: int) -> Iterator[tuple[Mention, int]]:
        """Yield earlier mentions, nearest first, each with its distance in sentences.

        A header's mentions look forward instead, to the start of the body.
        """
        here = mention.sentence
        for other in reversed(self._nouns[here]):
            if other.core[1] <= mention.core[0]:
                yield other, 0
        if here.in_header:
            others = self._sentences[here.number + 1 : here.number + 1 + _MOST_SENTENCES]
        else:
            others = self._sentences[max(here.number - _MOST_SENTENCES, 0) : here.number][::-1]
        for distance, sentence in enumerate(others, 1):
            if abs(here.paragraph - sentence.paragraph) > paragraphs:
                return
            if not sentence.in_header:
                for other in reversed(self._nouns[sentence]):
                    yield other, distance

    def topicality(self, entity: Entity) -> float:
        """Return how far an entity is what the whole document is about."""
        return 0.5 * math.log(len(entity.mentions)) + 0.8 * (
            entity.in_header + self.is_first_named(entity)
        )

    def is_first_named(self, entity: Entity) -> bool:
        """Say whether an entity is the first person, or organisation, that the body names."""
        return bool(entity.best_name) and any(
            self._entities.of(name) is entity for name in self._first_of_type.values()
        )
