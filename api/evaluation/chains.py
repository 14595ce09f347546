"""Score coreference as CoNLL-2012 did: MUC, B-cubed and CEAF-e on exact spans, no singletons."""

from collections import Counter

from ..result import Result
from .gold import UNSCORED_MENTIONS, Span
from .scores import Mistake, Score, best_pairs

Chain = frozenset[Span]


class ChainScorer:
    def __init__(self) -> None:
        self._scores = {label: Score() for label in ("MUC", "B-cubed", "CEAF-e")}

    def add(self, gold: list[Chain], result: Result) -> list[Mistake]:
        # A span that the gold puts in two chains has no one right place.
        shared = {s for s, count in Counter(s for c in gold for s in c).items() if count > 1}
        expected, found = (
            [chain - shared for chain in side if len(chain - shared) > 1]
            for side in (gold, _chains(result))
        )
        overlaps = [(len(e & f), len(e), len(f)) for e in expected for f in found if e & f]
        mentions = [sum(map(len, side)) for side in (found, expected)]
        self._scores["MUC"].add(
            sum(both - 1 for both, _, _ in overlaps),
            mentions[0] - len(found),
            mentions[1] - len(expected),
        )
        self._scores["B-cubed"].add(
            sum(both**2 / size for both, _, size in overlaps),
            mentions[0],
            mentions[1],
            sum(both**2 / size for both, size, _ in overlaps),
        )
        likeness = [[2 * len(e & f) / (len(e) + len(f)) for f in found] for e in expected]
        aligned = sum(likeness[i][j] for i, j in best_pairs(likeness))
        self._scores["CEAF-e"].add(aligned, len(found), len(expected))
        return _broken_links(expected, found, "missed", result) + _broken_links(
            found, expected, "spurious", result
        )

    def rows(self) -> dict[str, Score]:
        return self._scores


def _chains(result: Result) -> list[Chain]:
    chains, seen = [], set[Span]()
    for entity in result.entities:
        spans = {(m.begin, m.end) for m in entity.mentions if m.kind not in UNSCORED_MENTIONS}
        if len(spans := spans - seen) > 1:
            chains.append(frozenset(spans))
            seen |= spans
    return chains


def _broken_links(
    ours: list[Chain], theirs: list[Chain], kind: str, result: Result
) -> list[Mistake]:
    """List each mention that the other side links to nothing earlier in its chain."""
    chain_of = {span: chain for chain in theirs for span in chain}
    mistakes = []
    for chain in map(sorted, ours):
        for place, span in enumerate(chain[1:], 1):
            if chain_of.get(span, frozenset()).isdisjoint(chain[:place]):
                link = " = ".join(result.text[b:e] for b, e in (span, chain[place - 1]))
                wanted, got = (link, None) if kind == "missed" else (None, link)
                mistakes.append(Mistake(result.id, "chains", kind, "link", wanted, got, *span))
    return mistakes
