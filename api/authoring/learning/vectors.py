"""The encoder's vectors for words, by which a word that WordNet lacks still finds its kin."""

from collections.abc import Sequence

import numpy as np
import onnxruntime
from numpy.typing import NDArray

from lasie.extractor.encoder.pieces import MAX_PIECES_IN_WORD, PieceMaker
from lasie.extractor.encoder.scorer import MODEL_FOLDER

_BATCH = 500 // MAX_PIECES_IN_WORD


def likeness(words: Sequence[str], others: Sequence[str]) -> NDArray[np.float32]:
    """Return the cosine between each of some words and each of the others."""
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads, options.log_severity_level = 1, 3
    session = onnxruntime.InferenceSession(MODEL_FOLDER / "encoder.onnx", options)
    maker, every, rows = PieceMaker(MODEL_FOLDER / "vocabulary.txt"), [*words, *others], []
    for start in range(0, len(every), _BATCH):
        encoded = maker.encode(every[start : start + _BATCH])
        names = ("pieces", "shapes", "firsts")
        inputs = {name: np.array(part, np.int64) for name, part in zip(names, encoded, strict=True)}
        (pieces,) = session.run(["vectors"], {**inputs, "beam": np.array(np.inf, np.float32)})
        rows.append(np.add.reduceat(pieces, encoded[2])[1:-1])
    vectors = np.concatenate(rows)
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    cosines: NDArray[np.float32] = vectors[: len(words)] @ vectors[len(words) :].T
    return cosines
