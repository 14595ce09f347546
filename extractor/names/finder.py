"""Find a sentence's names: look words up, add the encoder's guesses, and run the grammars."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from pathlib import Path

from ..encoder.pieces import shape_of
from ..encoder.scorer import Scores
from ..lexical.morphology import is_common_word
from .annotations import Annotation, AnnotationSet, Features
from .gazetteer import Gazetteer
from .inner_evidence import read_inside
from .jape import read_grammar
from .matcher import Matcher
from .patterns import Group

_FOLDER = Path(__file__).parent
_SURE, _LIKELY = 0.9, 0.6


def _token_features(word: str, tag: str) -> Features:
    lower = word.lower().replace("’", "'")
    common = "true" if is_common_word(lower) else "false"
    return Features(string=word, lower=lower, category=tag, orth=shape_of(word), common=common)


def _model_features(kind: str, certainty: str) -> Features:
    return Features(type=kind, certainty=certainty)


class NameFinder:
    """Packs' lists and grammars come first, so they beat the shipped ones and the encoder."""

    def __init__(self, pack_folders: Sequence[Path], post_nouns: Iterable[str]) -> None:
        self._gazetteer = Gazetteer()
        self._gazetteer.add_definition(_FOLDER / "lists" / "lists.def", "core")
        self._gazetteer.add_list(_with_plurals(post_nouns), "ontology", majorType="post")
        for folder in pack_folders:
            for definition in sorted(folder.rglob("lists.def")):
                self._gazetteer.add_definition(definition, "pack")
        macros: dict[str, Group] = {}
        shipped, added = (
            [phase for path in paths for phase in read_grammar(path, macros)]
            for paths in (
                sorted((_FOLDER / "grammars").glob("*.jape")),
                [path for folder in pack_folders for path in sorted(folder.rglob("*.jape"))],
            )
        )
        self._phases = [Matcher(phase) for phase in added + shipped]
        self._token = lru_cache(maxsize=50_000)(_token_features)
        self._model = lru_cache(maxsize=None)(_model_features)

    def find(self, words: list[str], scores: Scores) -> list[Annotation]:
        """Return the names and job titles of a sentence, in order. They never overlap."""
        tokens = list(map(self._token, words, scores.tags))
        annotations = AnnotationSet(words, tokens)
        for lookup in self._gazetteer.look_up(words, [token["lower"] for token in tokens]):
            annotations.add(lookup)
        for first, stop, kind, chance in scores.names:
            certainty = "sure" if chance > _SURE else "likely" if chance > _LIKELY else "unsure"
            # MUC leaves a leading article out of a name.
            start = first + (stop - first > 1 and tokens[first]["lower"] == "the")
            annotations.add(Annotation("Model", start, stop, self._model(kind, certainty)))
        for phase in self._phases:
            phase.run(annotations)
        for name in annotations.names:
            read_inside(name, annotations)
        return sorted(annotations.names, key=lambda name: name.first)


def _with_plurals(nouns: Iterable[str]) -> Iterable[str]:
    for noun in nouns:
        yield noun
        if noun.endswith("man"):
            yield noun[:-2] + "en"
        else:
            yield noun[:-1] + "ies" if noun.endswith("ry") else noun + "s"
