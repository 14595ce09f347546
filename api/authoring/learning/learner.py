"""Learn one scenario: from labelled templates, from what its frames find in a corpus, or both."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from lasie.ontology.errors import InputError
from lasie.ontology.graph import IRI
from lasie.ontology.packs import Pack
from lasie.ontology.vocabulary import LASIE
from lasie.reasoner.schema import Schema, Schemas
from lasie.reasoner.world import World

from ...evaluation.gold import GoldTemplate
from ..faults import RESERVED_SLOTS
from ..scenarios import scenario_classes
from .induction import Evidence, Inducer
from .labels import Label, Labels, closed_slots, label_of, locate, spread_by_names
from .ranges import Range, RangeLearner
from .triggers import like_seeds, may_report_event
from .usages import Phrase, Reading, Usage

# Each round's frames label the corpus for the next. More rounds drift from the seeds' meaning.
_ROUNDS = 2
_ADVICE = 'give documents with "templates", or with --pack seed frames that match in them'
_SLOT_NAME = re.compile(r"[^\W\d][\w-]*")


@dataclass(frozen=True)
class Limits:
    """What a frame needs: the documents that bear it out, and its share of right fills."""

    least_count: int = 2
    least_precision: float = 0.4


@dataclass
class Lesson:
    """What was learned. `kind` and `schema` are None if no pack has the scenario yet."""

    scenario: str
    kind: IRI | None
    schema: Schema | None
    ranges: dict[str, Range]
    closed: set[str]
    frames: list[Evidence]


def learn_scenarios(
    scenarios: Sequence[str],
    readings: Sequence[Reading],
    world: World,
    seeds: Sequence[Pack],
    limits: Limits,
) -> list[Lesson]:
    """Return the frames and ranges that the documents support.

    With no `scenarios`, learn those that are labelled, or else those of the `seeds`.

    Raises:
        InputError: They hold no template of a scenario, or a slot's name cannot be used.
    """
    labelled = [template.scenario for reading in readings for template in reading.gold or ()]
    schemas = Schemas(world)
    seeded = [
        scenario
        for pack in seeds
        for frame in (LASIE.verbFrame, LASIE.nounFrame)
        for kind in pack.graph.having(frame)
        for scenario in schemas.of(kind).scenarios
        if any(template.scenario == scenario for r in readings for template in r.found)
    ]
    if not (names := dict.fromkeys(scenarios or labelled or seeded)):
        raise InputError(f"there is nothing to learn from; {_ADVICE}")
    return [_Learner(name, readings, world, limits).learn() for name in names]


class _Learner:
    def __init__(
        self, scenario: str, readings: Sequence[Reading], world: World, limits: Limits
    ) -> None:
        self._readings, self._world, self._limits = readings, world, limits
        kind, schemas = scenario_classes(world).get(scenario), Schemas(world)
        schema = schemas.of(kind) if kind else None
        self._slots = schema.slots if schema else {}
        self._admitted = schema.admitted if schema else {"happened", "planned"}
        self._templates = [
            (template, reading)
            for reading in readings
            for template in (reading.found if reading.gold is None else reading.gold)
            if template.scenario == scenario
        ]
        if not self._templates:
            raise InputError(f"no {scenario} template is labelled or found; {_ADVICE}")
        family = [schemas.of(k) for k in world.classes if kind and kind in world.ancestors(k)]
        closed = {slot.name for own in family for slot, _ in own.constants}
        closed |= closed_slots(self._templates) - self._slots.keys() - {"date"}
        self._lesson = Lesson(scenario, kind, schema, {}, closed, [])

    def learn(self) -> Lesson:
        lesson = self._lesson
        self._learn_ranges()
        labels: Labels = defaultdict(list)
        for template, reading in self._templates:
            labels[reading].append(label_of(template, reading, lesson.closed))
        labelled = [reading for reading in self._readings if reading.gold is not None]
        if labelled:
            self._add_frames(self._inducer(labels, complete=True), self._usages(labelled))
        if len(labelled) < len(self._readings):
            self._bootstrap(labels)
        return lesson

    def _learn_ranges(self) -> None:
        fillers: dict[str, list[Phrase]] = {}
        for template, reading in self._templates:
            for slot, fills in self._open_slots(template).items():
                located = (locate(fill, reading) for fill in fills)
                fillers.setdefault(slot, []).extend(found[0] for found in located if found)
        everything = [p for r in self._readings for found in r.spellings.values() for p in found]
        learner = RangeLearner(everything, self._world, self._limits.least_count)
        for name, phrases in fillers.items():
            learned, declared = learner.learn(phrases), self._slots.get(name)
            if declared and (declared.ranges or declared.takes_words):
                learned = Range(
                    self._world, declared.ranges, (), declared.needs_name, learned.counts
                )
            self._lesson.ranges[name] = learned

    def _open_slots(self, template: GoldTemplate) -> dict[str, list[tuple[str, ...]]]:
        for slot in template.slots:
            if not _SLOT_NAME.fullmatch(slot) or slot in RESERVED_SLOTS:
                raise InputError(
                    f'"{slot}" cannot name a slot; use letters, digits, _ and -, '
                    f"and none of {', '.join(RESERVED_SLOTS)}"
                )
        left_out = {*self._lesson.closed, "date"}  # any event takes a date, with no frame
        return {slot: fills for slot, fills in template.slots.items() if slot not in left_out}

    def _usages(self, readings: Sequence[Reading]) -> list[Usage]:
        usages = (usage for reading in readings for usage in reading.usages)
        return [u for u in usages if may_report_event(u, self._world, self._admitted)]

    def _inducer(self, labels: Labels, *, complete: bool, least_slots: int = 1) -> Inducer:
        count, precision = self._limits.least_count, self._limits.least_precision
        return Inducer(labels, self._lesson.ranges, count, precision, complete, least_slots)

    def _add_frames(self, inducer: Inducer, usages: Sequence[Usage]) -> None:
        iris = {name: slot.iri for name, slot in self._slots.items()}
        self._lesson.frames += inducer.select(inducer.induce(usages), iris)

    def _bootstrap(self, labels: Labels) -> None:
        lesson = self._lesson
        iris = {slot.iri for slot in self._slots.values()}
        # A usage that gave a label is no evidence for it.
        spent = {
            (usage.reading, usage.at)
            for reading in self._readings
            for usage in reading.usages
            if any(slot in iris for slot, _ in usage.known)
        }
        sizes = [len(label.fills.keys() - {"date"}) for own in labels.values() for label in own]
        # Where events often have two participants, one alone is too weak a sign of one.
        least_slots = 2 if 4 * sum(s > 1 for s in sizes) > len(sizes) else 1
        usages = like_seeds(self._usages(self._readings), spent, self._world, self._admitted)
        applied = 0
        for _ in range(_ROUNDS):
            for evidence in lesson.frames[applied:]:
                for usage in (u for u in usages if u.trigger == evidence.pattern.trigger):
                    if fills := evidence.pattern.match(usage, lesson.ranges):
                        spent.add((usage.reading, usage.at))
                        entities = {slot: frozenset(found) for slot, found in fills.items()}
                        if usage.reading.gold is None:
                            labels[usage.reading].append(Label(entities, evidence.constants))
            applied = len(lesson.frames)
            spread = spread_by_names(labels, self._readings)
            fresh = [usage for usage in usages if (usage.reading, usage.at) not in spent]
            self._add_frames(self._inducer(spread, complete=False, least_slots=least_slots), fresh)
