"""Run the encoder on a sentence. It only scores: lists, grammars and the chart decide."""

import json
from pathlib import Path
from typing import NamedTuple

import numpy as np
import onnxruntime
from numpy.typing import NDArray

from lasie.ontology.tables import read_word_map

from .pieces import PieceMaker

MODEL_FOLDER = Path(__file__).parent.parent / "model"

_POSITIONS = 512
# Phrases with lower log odds never reach the chart. Long sentences have more to lose to noise.
_BEAM, _TIGHT_BEAM, _LONG_SENTENCE = -2.5, -1.5, 60
_RUNNER_UP_GAP = 1.5
_WIRE_WORDS = read_word_map("lasie.extractor.lexical", "wire-words.tsv")


class ScoredName(NamedTuple):
    first: int
    stop: int
    type: str
    confidence: float


class ScoredPhrase(NamedTuple):
    """`categories` are the likeliest unary chains, top first, with their log probabilities."""

    first: int
    stop: int
    odds: float
    categories: list[tuple[tuple[str, ...], float]]
    function: str


class Scores(NamedTuple):
    tags: list[str]
    names: list[ScoredName]
    phrases: list[ScoredPhrase]


class Scorer:
    """Holds the model. One instance serves any number of threads."""

    def __init__(self, folder: Path = MODEL_FOLDER) -> None:
        options = onnxruntime.SessionOptions()
        # A sentence is too little work to share among cores.
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        options.enable_mem_pattern = False
        options.log_severity_level = 3
        onnxruntime.disable_telemetry_events()
        self._session = onnxruntime.InferenceSession(
            folder / "encoder.onnx", options, providers=["CPUExecutionProvider"]
        )
        metadata = self._session.get_modelmeta().custom_metadata_map
        self._tags, self._names, self._functions, categories = (
            json.loads(metadata[key]) for key in ("tags", "names", "functions", "categories")
        )
        self._chains = [tuple(category.split("+")) for category in categories]
        self._maker = PieceMaker(folder / "vocabulary.txt")
        self._transitions = np.array(
            [[_may_follow(before, label) for label in self._names] for before in self._names]
        )

    def score(self, words: list[str]) -> Scores:
        """Return a sentence's tags, its likeliest names, and the phrases within the beam."""
        plain = [_WIRE_WORDS.get(word.lower(), word) for word in words]
        pieces, shapes, firsts = self._maker.encode(plain)
        if len(pieces) > _POSITIONS:
            pieces, shapes = [pieces[i] for i in firsts], [shapes[i] for i in firsts]
            firsts = list(range(len(firsts)))
        inputs = {
            "pieces": np.array(pieces, np.int64),
            "shapes": np.array(shapes, np.int64),
            "firsts": np.array(firsts, np.int64),
            "beam": np.array(_TIGHT_BEAM if len(words) > _LONG_SENTENCE else _BEAM, np.float32),
        }
        outputs = ["tags", "names", "spans", "odds", "categories", "functions"]
        tags, names, spans, odds, categories, functions = self._session.run(outputs, inputs)
        return Scores(
            [self._tags[tag] for tag in tags.tolist()],
            self._read_names(names),
            self._read_phrases(spans, odds, categories, functions),
        )

    def _read_phrases(
        self,
        spans: NDArray[np.int64],
        odds: NDArray[np.float32],
        categories: NDArray[np.float32],
        functions: NDArray[np.float32],
    ) -> list[ScoredPhrase]:
        rows = np.arange(len(spans))
        best = categories.argmax(1)
        best_scores = categories[rows, best]
        categories[rows, best] = -np.inf
        columns = (
            *(spans, odds, functions.argmax(1)),
            *(best, best_scores, categories.argmax(1), categories.max(1)),
        )
        phrases = []
        for row in zip(*(column.tolist() for column in columns), strict=True):
            (first, last), odd, function, chain, score, other, other_score = row
            choices = [(self._chains[chain], score)]
            if score - other_score < _RUNNER_UP_GAP:
                choices.append((self._chains[other], other_score))
            phrases.append(ScoredPhrase(first, last + 1, odd, choices, self._functions[function]))
        return phrases

    def _read_names(self, scores: NDArray[np.float32]) -> list[ScoredName]:
        path = scores.argmax(1)
        if not path.any():
            return []
        if not (self._transitions[0, path[0]] and self._transitions[path[:-1], path[1:]].all()):
            path = self._best_valid_path(scores)
        chances = np.exp(scores[np.arange(len(path)), path]).tolist()
        names: list[ScoredName] = []
        for index, number in enumerate(path.tolist()):
            label = self._names[number]
            if label[0] == "B":
                names.append(ScoredName(index, index + 1, label[2:], chances[index]))
            elif label[0] == "I":
                confidence = min(names[-1].confidence, chances[index])
                names[-1] = names[-1]._replace(stop=index + 1, confidence=confidence)
        return names

    def _best_valid_path(self, scores: NDArray[np.float32]) -> NDArray[np.intp]:
        costs = np.where(self._transitions, 0, -np.inf)
        totals, sources = costs[0] + scores[0], []
        for row in scores[1:]:
            options = totals[:, None] + costs
            sources.append(options.argmax(0))
            totals = options.max(0) + row
        path = [totals.argmax()]
        for source in reversed(sources):
            path.append(source[path[-1]])
        return np.array(path[::-1])


def _may_follow(before: str, label: str) -> bool:
    return label[0] != "I" or before[2:] == label[2:]
