"""Take a document through tokens, the encoder, names, the chart and semantics to RDF."""

import json
import logging
from collections.abc import Iterable, Sequence
from pathlib import Path

from lasie.ontology.graph import IRI, Graph
from lasie.ontology.vocabulary import LASIE

from .document import Document
from .encoder.scorer import MODEL_FOLDER, Scorer
from .lexical.asides import without_asides
from .lexical.layout import Block, find_blocks
from .lexical.morphology import lemma_of
from .lexical.sentences import split_sentences
from .lexical.tokens import Span, tokenize
from .names.annotations import Annotation
from .names.dates import period_of
from .names.finder import NameFinder
from .realisation import Realiser
from .semantics.composer import compose
from .semantics.instances import Sentence
from .syntax.chart import parse
from .syntax.grammar import read_grammar
from .syntax.tree import bracketed

log = logging.getLogger(__name__)


class Extractor:
    """Keeps no state between documents, so threads may share one."""

    def __init__(self, pack_folders: Sequence[Path], post_nouns: Iterable[str]) -> None:
        self._scorer = Scorer()
        self._finder = NameFinder(pack_folders, post_nouns)
        self._grammar = read_grammar(MODEL_FOLDER / "grammar.tsv")

    def read(self, document: Document, *, names_only: bool = False) -> Graph:
        """Return what the document literally states."""
        text, realiser = document.text, Realiser(document)
        for paragraph, block in enumerate(find_blocks(text, document.headline_end)):
            tokens, asides = without_asides(text, tokenize(text, block.begin, block.end))
            whole = block.section == "dateline"
            sentences = list(split_sentences(text, tokens, whole=whole))
            for place, sentence in enumerate(sentences):
                following = sentences[place + 1][0][0] if place + 1 < len(sentences) else block.end
                begin, end = sentence[0][0], sentence[-1][1]
                if not place and -1 in asides:
                    begin = block.begin
                if sentence[-1][0] in asides:
                    end += len(text[end:following].rstrip())
                node = realiser.sentence(sentence, block, paragraph, (begin, end))
                left_out = {i: asides[b] for i, (b, _) in enumerate(sentence) if b in asides}
                if begin < sentence[0][0]:
                    left_out[-1] = asides[-1]
                try:
                    self._analyse(text, realiser, node, block, sentence, left_out, names_only)
                except Exception as error:  # one sentence must never cost the rest
                    log.debug("sentence at %d of %s failed", begin, document.id, exc_info=True)
                    realiser.graph.add(node, LASIE.problem, f"{type(error).__name__}: {error}")
        if realiser.date:
            realiser.note(LASIE.documentDate, realiser.date.isoformat())
        if document.genre:
            realiser.note(LASIE.genre, document.genre)
        if document.meta is not None:
            realiser.note(LASIE.meta, json.dumps(document.meta))
        return realiser.graph

    def _analyse(
        self,
        text: str,
        realiser: Realiser,
        node: IRI,
        block: Block,
        tokens: list[Span],
        asides: dict[int, list[str]],
        names_only: bool,
    ) -> None:
        words = [text[begin:end] for begin, end in tokens]
        scores = self._scorer.score(words)
        names = self._finder.find(words, scores)
        if block.section == "dateline" and not realiser.date:
            _take_date(realiser, names)
        root = None
        if not names_only:
            root = parse(scores.tags, scores.phrases, names, self._grammar)
            realiser.graph.add(node, LASIE.tree, bracketed(root, words, asides))
        unstopped = tokens[0][0] == block.begin and words[-1][-1] not in ".!?\"”'"
        lemmas = list(map(lemma_of, words, scores.tags))
        sentence = Sentence(words, scores.tags, lemmas, block.section == "headline" or unstopped)
        realiser.mentions(node, tokens, compose(sentence, root, names))


def _take_date(realiser: Realiser, names: list[Annotation]) -> None:
    for name in names:
        if (period := period_of(name.features, None)) and period.first == period.last:
            realiser.date = period.first
