"""Learn the coreference score: a softmax over each anaphor's candidates and "new"."""

import argparse
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import numpy as np

from lasie import Document, Pipeline
from lasie.extractor.extractor import Extractor
from lasie.ontology.graph import Graph
from lasie.ontology.tables import read_rows
from lasie.reasoner import coreference
from lasie.reasoner.coreference.anaphora import Resolver, shipped_weights
from lasie.reasoner.coreference.features import group_of
from lasie.reasoner.mentions import Mention
from lasie.reasoner.reading import Knowledge, Reading
from lasie.reasoner.reasoner import Reasoner

from . import chains

_ROUNDS, _STEPS, _RATE, _PULL = 2, 250, 0.1, 0.7
# A wrong link and a missed one cost the scorer alike, so the softmax's caution is eased.
_NEW_PENALTY = 1.0
_GAP_PASSAGES, _SMALLEST_WEIGHT = 600, 0.02
_PRONOUNS = frozenset({"he", "it", "they", "i", "we", "you"})


class Decision(NamedTuple):
    group: str
    options: list[list[str]]
    right: list[bool]


def _chain_of(mention: Mention, gold: chains.Labelled, by_end: dict[int, list[int]]) -> str | None:
    """Return the chain of the mention, or of a labelled one that differs only in its tail."""
    if (mention.begin, mention.end) in gold.chains or mention.core in gold.chains:
        return gold.chains.get((mention.begin, mention.end)) or gold.chains[mention.core]
    ends = [end for end in by_end.get(mention.begin, ()) if end >= mention.core[1]]
    is_phrase = mention.kind != "pronoun" and not mention.governors[1:]
    return gold.chains[mention.begin, min(ends)] if ends and is_phrase else None


def _decisions(
    knowledge: Knowledge, stated: Graph, gold: chains.Labelled, *, guided: bool
) -> Iterator[Decision]:
    """Resolve a document, by its labels if `guided`, and yield each choice."""
    ends: dict[int, list[int]] = {}
    for begin, end in gold.chains:
        ends.setdefault(begin, []).append(end)
    found = []

    class Recorder(Resolver):
        def choose(
            self, anaphor: Mention, candidates: list[Mention], options: list[list[str]]
        ) -> int:
            own = _chain_of(anaphor, gold, ends)
            right = [
                own is not None and any(_chain_of(m, gold, ends) == own for m in self._same(other))
                for other in candidates
            ]
            if any(right) or not gold.partial:
                found.append(Decision(group_of(anaphor), options, [*right, not any(right)]))
            if guided:
                return [*right, True].index(True)
            return super().choose(anaphor, candidates, options)

        def _same(self, other: Mention) -> list[Mention]:
            return self._entities.of(other).mentions if gold.partial else [other]

    reading = Reading(knowledge, stated)
    reading.presuppose()
    reading.resolve(Recorder)
    yield from found


def _fit(decisions: list[Decision]) -> dict[tuple[str, str], float]:
    """Each feature has a weight for its kind of anaphor, and one for all pronouns or nouns."""
    priors = {(g, f): float(w) for g, f, w in read_rows(__package__, "priors.tsv")}
    numbers = {key: number for number, key in enumerate(priors)}
    rows, columns, owners, right = [], [], [], []
    for owner, decision in enumerate(decisions):
        family = "pronoun" if decision.group in _PRONOUNS else "noun"
        for option, is_right in zip(decision.options, decision.right, strict=True):
            for key in ((g, feature) for feature in option for g in (decision.group, family)):
                rows.append(len(owners))
                columns.append(numbers.setdefault(key, len(numbers)))
            owners.append(owner)
            right.append(is_right)
    row, column, owner_of, gold = map(np.array, (rows, columns, owners, right))
    prior = np.zeros(len(numbers))
    prior[: len(priors)] = list(priors.values())
    weights, squares = prior.copy(), np.full(len(numbers), 1e-8)
    for _ in range(_STEPS):
        odds = np.exp(np.bincount(row, weights[column]))
        errors = odds / np.bincount(owner_of, odds)[owner_of]
        errors -= odds * gold / np.bincount(owner_of, odds * gold)[owner_of]
        gradient = np.bincount(column, errors[row], len(numbers)) + 2 * _PULL * (weights - prior)
        squares = 0.9 * squares + 0.1 * gradient**2
        weights -= _RATE * gradient / np.sqrt(squares + 1)
    learned = dict(zip(numbers, weights.tolist(), strict=True))
    merged: Counter[tuple[str, str]] = Counter()
    for group in {decision.group for decision in decisions}:
        for (owner_name, feature), weight in learned.items():
            if owner_name in {group, "pronoun" if group in _PRONOUNS else "noun"}:
                merged[group, feature] += weight  # type: ignore[assignment]
        merged[group, "new"] -= _NEW_PENALTY  # type: ignore[assignment]
    return dict(merged)


def main() -> None:
    """Write weights.tsv beside the resolver."""
    parser = argparse.ArgumentParser(prog="python -m training.coreference", description=__doc__)
    parser.add_argument("corpora", type=Path)
    folder = parser.parse_args().corpora
    documents = [
        *chains.ontogum(folder / "gum/ontogum-train.tar.gz"),
        *chains.meantime(folder / "meantime/train.conll.gz"),
        *islice(chains.gap(folder / "gap/gap-development.tsv.gz"), _GAP_PASSAGES),
    ]
    reasoner = Reasoner(Pipeline().packs)
    extractor = Extractor([], reasoner.world.post_nouns())
    graphs = [extractor.read(Document(document.text)) for document in documents]
    for number in range(_ROUNDS):
        decisions = [
            decision
            for stated, gold in zip(graphs, documents, strict=True)
            for decision in _decisions(reasoner.knowledge, stated, gold, guided=not number)
        ]
        lines = [
            f"{group}\t{feature}\t{weight:.2f}\n"
            for (group, feature), weight in sorted(_fit(decisions).items())
            if abs(weight) > _SMALLEST_WEIGHT
        ]
        heading = "# Written by training.coreference. Columns: kind of anaphor, feature, weight.\n"
        Path(coreference.__file__).with_name("weights.tsv").write_text(
            heading + "".join(lines), "utf-8"
        )
        shipped_weights.cache_clear()


if __name__ == "__main__":
    main()
