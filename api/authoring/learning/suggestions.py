"""Find a corpus's frequent unknown nouns and verbs, their parents, and what the verbs select."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from lasie.ontology.graph import IRI
from lasie.ontology.vocabulary import LASIE, PREFIXES, RDFS
from lasie.reasoner.frames import FrameIndex
from lasie.reasoner.schema import Schemas
from lasie.reasoner.world import World, is_new

from .ranges import generalise
from .usages import Reading, Trigger, Usage
from .vectors import likeness
from .wordnet import Kinship, WordNet

# The cosine that makes a known word kin: alone, if WordNet is silent, for a rare sense.
_ALIKE, _ALIKE_IF_LACKING, _RELATED = 0.6, 0.4, 0.25
_LEAST_POSITION_SHARE = 0.1
_AUXILIARIES = frozenset({"be", "have", "do"})


class Selection(NamedTuple):
    """The classes that stand at one position of a verb, `times` in all."""

    position: str
    kinds: tuple[IRI, ...]
    times: int


class Suggestion(NamedTuple):
    """`relative` is the known word from which `parent` is taken, and `source` says by what."""

    word: str
    is_verb: bool
    times: int
    parent: IRI
    relative: str
    source: str
    selections: list[Selection]
    sentences: list[str]


class Suggester:
    """`wordnet` is the folder of its database. With none, the shipped table of nouns stands in."""

    def __init__(self, world: World, wordnet: Path | None) -> None:
        self._world = world
        self.frames = FrameIndex(world, Schemas(world))
        things = (k for k in world.classes if {LASIE.Object, LASIE.Event} & {*world.ancestors(k)})
        core = (kind for kind in things if kind.startswith(PREFIXES["lasie"]))
        nouns = {label: kind for kind in core for label in world.graph.texts(kind, RDFS.label)}
        nouns.pop("object", None)  # as a parent it says nothing
        nouns |= {noun: kinds[0] for noun, kinds in world.nouns.items()}
        verbs = dict.fromkeys(world.reporting_verbs, LASIE.Statement)
        for verb, frames in self.frames.verbs.items():
            # A verb that needs a particle or a fixed noun does not mean the event by itself.
            plain = (f for f in frames if not (f.particles or f.fixed))
            if frame := next(plain, None):
                verbs[verb] = frame.kind
        self._known = {"n": nouns, "v": verbs}
        self._wordnet = WordNet(wordnet, self._known) if wordnet else None

    def suggest(self, readings: Sequence[Reading], top: int, least: int) -> list[Suggestion]:
        """Return the `top` nouns and the `top` verbs that occur at least `least` times."""
        usages: dict[Trigger, list[Usage]] = defaultdict(list)
        for usage in (usage for reading in readings for usage in reading.usages):
            if not usage.trigger.fixed and self._is_unknown(usage.trigger):
                usages[usage.trigger].append(usage)
        ranked = sorted(usages, key=lambda trigger: (-len(usages[trigger]), trigger))
        background = Counter(
            phrase.kind for r in readings for found in r.spellings.values() for phrase in found
        )
        suggestions = []
        for part, known in self._known.items():
            own = [t for t in ranked if t.is_verb == (part == "v") and len(usages[t]) >= least][
                :top
            ]
            cosines = likeness([trigger.head for trigger in own], list(known))
            for trigger, row in zip(own, cosines, strict=True):
                alike = dict(zip(known, map(float, row), strict=True))
                found = usages[trigger]
                selections = self._selections(found, background, least) if trigger.is_verb else []
                sentences = [usage.words for usage in found[:50]]
                parent, relative, source = self._parent(trigger.head, part, alike)
                suggestions.append(
                    Suggestion(
                        trigger.head.replace("_", " "),
                        trigger.is_verb,
                        len(found),
                        *(parent, relative, source, selections, sentences),
                    )
                )
        return suggestions

    def _is_unknown(self, trigger: Trigger) -> bool:
        world, word = self._world, trigger.head
        if not trigger.is_verb:
            return not world.listed_classes(f"modified {word}") and word not in self.frames.nouns
        verb, _, particle = word.partition("_")
        frames = self.frames.verbs.get(verb, ())
        is_framed = any(particle in (frame.particles or ("",)) for frame in frames)
        return not is_framed and word not in world.reporting_verbs | _AUXILIARIES

    def _parent(self, word: str, part: str, alike: Mapping[str, float]) -> tuple[IRI, str, str]:
        world = self._world
        listed = world.unlisted_class(word) if part == "n" else LASIE.Event
        general = LASIE.Object if is_new(listed) else listed
        kin = self._wordnet.kin(word, part) if self._wordnet else []

        def is_likely(relative: Kinship) -> bool:
            if general not in {LASIE.Object, LASIE.Event}:  # the shipped table has been reviewed
                is_coarse = relative.kind in {LASIE.Person, LASIE.Organization} - {general}
                return world.is_a([relative.kind], general) and not is_coarse
            return not relative.sense or alike[relative.relative] >= _RELATED

        if best := next(filter(is_likely, kin), None):
            return best.kind, best.relative, "WordNet"
        known = self._known[part]
        candidates = (other for other in known if world.is_a([known[other]], general))
        nearest = max(candidates, key=alike.__getitem__, default="")
        # For a word that WordNet lacks, the vectors are all there is to go by.
        is_lacking = not (self._wordnet and self._wordnet.has(word, part))
        if nearest and alike[nearest] >= (_ALIKE_IF_LACKING if is_lacking else _ALIKE):
            return known[nearest], nearest, "vectors"
        return general, "", "" if general in {LASIE.Object, LASIE.Event} else "WordNet"

    def _selections(
        self, usages: Sequence[Usage], background: Counter[IRI], least: int
    ) -> list[Selection]:
        fillers: dict[str, Counter[IRI]] = defaultdict(Counter)
        for usage in usages:
            for position, phrases in usage.phrases.items():
                fillers[position].update(phrase.kind for phrase in phrases[:1])
        enough = max(least, _LEAST_POSITION_SHARE * len(usages))
        found = []
        for position, counts in fillers.items():
            kinds = generalise(counts, background, self._world, int(enough))
            covered = sum(n for k, n in counts.items() if set(kinds) & {*self._world.ancestors(k)})
            if kinds:
                found.append(Selection(position, kinds, covered))
        return sorted(found, key=lambda selection: (-selection.times, selection.position))
