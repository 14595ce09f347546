"""Let the mentions of a name vote on its type, each as surely as the extractor typed it."""

from collections import defaultdict
from collections.abc import Iterable

from lasie.ontology.vocabulary import LASIE

from ..mentions import Mention

_WEIGHTS = {"unsure": 1.0, "likely": 2.5, "sure": 5.0, "fixed": 20.0}
# A lone guess at an organisation or place is wrong more often than right; one at a person is not.
_ENOUGH = {"Organization": 2.0, "Location": 2.0}
_OVERRULING = 2.0


def weight(mention: Mention) -> float:
    """Return a mention's vote. A proper noun of no known type has none."""
    given = mention.feature(LASIE.certainty)
    return _WEIGHTS.get(given, 0.0 if mention.feature(LASIE.nameClass) == "Unknown" else 20.0)


class Vote:
    """The count for some mentions. "Unknown" stands for products, works and the like."""

    def __init__(self, mentions: Iterable[Mention]) -> None:
        self._totals: dict[str, float] = defaultdict(float)
        self._surest: dict[str, Mention] = {}
        for mention in mentions:
            kind = mention.feature(LASIE.nameClass)
            self._totals[kind] += weight(mention)
            if weight(mention) > weight(self._surest.setdefault(kind, mention)):
                self._surest[kind] = mention
        self.kind = max(self._totals, key=lambda kind: (self._totals[kind], kind != "Unknown"))
        self.leader = self._surest[self.kind]

    @property
    def is_settled(self) -> bool:
        """Say whether the winner has enough support to classify the name."""
        return self._totals[self.kind] >= _ENOUGH.get(self.kind, 0)

    def overrules(self, mention: Mention) -> bool:
        """Say whether a mention should take the winner's type."""
        own = mention.feature(LASIE.nameClass)
        if own == self.kind or weight(mention) == _WEIGHTS["fixed"]:
            return False
        if weight(mention) < _WEIGHTS["sure"]:
            return True
        return own != "Location" and self._totals[self.kind] > _OVERRULING * self._totals[own]
