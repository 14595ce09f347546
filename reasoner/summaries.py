"""Tell a template as a sentence, from the patterns of its class."""

import re

from lasie.ontology.graph import IRI
from lasie.ontology.vocabulary import LASIE

from .world import World

_SLOT = re.compile(r"\{([^{}]+)\}")
_OPTIONAL = re.compile(r"\[([^\[\]]*)\]")
_BE = "be"


def summarise(
    world: World, kinds: tuple[IRI, ...], fills: dict[str, list[str]], plural: set[str], status: str
) -> str | None:
    """Return the pattern that says most, filled in. `plural` are the slots with a plural fill."""
    predicates = [LASIE.plannedSummary, LASIE.summary] if status == "planned" else [LASIE.summary]
    for kind in dict.fromkeys(a for own in kinds for a in world.ancestors(own)):
        for predicate in predicates:
            patterns = [_trimmed(p, fills) for p in world.graph.texts(kind, predicate)]
            if usable := [pattern for pattern in patterns if _is_filled(pattern, fills)]:
                best = max(usable, key=lambda pattern: len(_SLOT.findall(pattern)))
                return _fill(best, fills, plural, status)
    return None


def _is_filled(pattern: str, fills: dict[str, list[str]]) -> bool:
    return all(name == _BE or name in fills for name in _SLOT.findall(pattern))


def _trimmed(pattern: str, fills: dict[str, list[str]]) -> str:
    return _OPTIONAL.sub(lambda part: part[1] if _is_filled(part[1], fills) else "", pattern)


def _fill(pattern: str, fills: dict[str, list[str]], plural: set[str], status: str) -> str:
    subject = next((name for name in _SLOT.findall(pattern) if name != _BE), "")

    def words(slot: re.Match[str]) -> str:
        if slot[1] != _BE:
            *others, last = (" ".join(fill.split()) for fill in fills[slot[1]])
            return f"{', '.join(others)} and {last}" if others else last
        if status == "planned":
            return "will be"
        return "were" if subject in plural or len(fills.get(subject, ())) > 1 else "was"

    sentence = _SLOT.sub(words, pattern)
    if sentence.endswith("..") and not pattern.endswith(".."):  # "... at Acme Inc."
        sentence = sentence[:-1]
    return sentence[0].upper() + sentence[1:] if sentence.split(" ")[0].islower() else sentence
