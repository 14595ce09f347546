"""Find what an event presupposes but its sentence leaves out."""

from collections.abc import Callable

from lasie.ontology.vocabulary import LASIE

from ..mentions import Mention
from .entities import Entities, Entity
from .salience import Salience, role_weight

_PARAGRAPHS = 2
_FAR = 4


def find_presupposed(
    trigger: Mention, fits: Callable[[Entity], bool], entities: Entities, salience: Salience
) -> Entity | None:
    """Return the most salient entity that fits, as if the event had a definite description."""
    candidates = [(other, 0) for other in salience.nouns(trigger.sentence)]
    candidates += [pair for pair in salience.before(trigger, _PARAGRAPHS) if pair[1]]
    candidates += [(topic, _FAR) for topic in salience.topics]
    best, best_score = None, 0.0
    for other, distance in candidates:
        entity = entities.of(other)
        if not fits(entity):
            continue
        # Whoever announces an event is likely to be where it happens.
        announces = any(
            verb.lemma in entities.world.reporting_verbs
            for verb in other.governed_as(LASIE.subject)
        )
        score = salience.topicality(entity) + 0.5 * role_weight(other) - 0.5 * distance
        score += bool(entity.best_name) + announces * (2.5 if distance == 0 else 1)
        if best is None or score > best_score:
            best, best_score = entity, score
    return best
