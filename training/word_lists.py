"""Rebuild the word lists that come from WordNet, GeoNames, the 1990 US census, Faker and nicknames.

python -m training.word_lists WORDNET_FOLDER CENSUS_FOLDER
"""

import argparse
from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import cache
from pathlib import Path
from typing import NamedTuple

from nicknames import NickNamer

from lasie.ontology.tables import read_word_map

from .place_lists import Lists
from .world_names import LOCALES, names_of

_ROOT = Path(__file__).parent.parent
_LEXICAL, _LISTS = _ROOT / "extractor/lexical", _ROOT / "extractor/names/lists"
_CREDIT = "# Derived from WordNet 3.0 by training/word_lists.py; see NOTICE.\n"

# A noun takes the class of the nearest of these senses above its commonest sense.
_CLASSES = {
    ("person", 1): "Person",
    ("people", 1): "Group",
    ("social_group", 1): "Group",
    ("organization", 1): "Organization",
    ("enterprise", 2): "Company",
    ("company", 1): "Company",
    ("financial_institution", 1): "Company",
    ("government", 1): "GovernmentBody",
    ("agency", 1): "GovernmentBody",
    ("government_department", 1): "GovernmentBody",
    ("legislature", 1): "GovernmentBody",
    ("military_unit", 1): "GovernmentBody",
    ("location", 1): "Location",
    ("body_of_water", 1): "Location",
    ("land", 4): "Location",
    ("geological_formation", 1): "Location",
    ("artifact", 1): "Artifact",
    ("structure", 1): "Facility",
    ("facility", 1): "Facility",
    ("vehicle", 1): "Vehicle",
    ("weapon", 1): "Weapon",
    ("animal", 1): "Animal",
    ("substance", 1): "Substance",
    ("food", 1): "Substance",
    ("time_period", 1): "Period",
    ("time_unit", 1): "Period",
    ("possession", 2): "Asset",
    ("event", 1): "Event",
}
# A given name counts for one gender when it is this many times commoner there.
_GENDER_RATIO = 8


class _Sense(NamedTuple):
    words: list[str]
    parents: list[str]


def _entries(path: Path) -> list[list[str]]:
    lines = path.read_text(encoding="latin-1").splitlines()
    return [line.partition("|")[0].split() for line in lines if not line.startswith(" ")]


def _write_sets(path: Path, sets: Mapping[str, Iterable[str]]) -> None:
    rows = []
    for key, members in sorted(sets.items()):
        words = sorted(members)
        rows += [f"{key}\t{' '.join(words[i : i + 10])}\n" for i in range(0, len(words), 10)]
    path.write_text(_CREDIT + "".join(rows), encoding="utf-8")


def _write_wordnet(folder: Path) -> None:
    senses = {
        row[0]: _Sense(
            row[4 : 4 + 2 * int(row[3], 16) : 2],
            [row[i + 1] for i, field in enumerate(row) if field == "@"],
        )
        for row in _entries(folder / "data.noun")
    }
    index = {row[0]: row[-int(row[2]) :] for row in _entries(folder / "index.noun")}
    anchors = {index[word][number - 1]: name for (word, number), name in _CLASSES.items()}

    @cache
    def class_of(sense: str) -> str:
        above = map(class_of, senses[sense].parents)
        return anchors.get(sense) or next(filter(None, above), "")

    common = {
        word: own[0]
        for word, offsets in index.items()
        if word.isalpha() and len(word) > 2
        if (own := [offset for offset in offsets if word in senses[offset].words])
    }
    corrections = read_word_map(__package__, "noun-corrections.tsv")
    classes = defaultdict(list)
    for word, sense in common.items():
        if (name := corrections.get(word) or class_of(sense)) not in {"", "none"}:
            classes[name].append(word)
    _write_sets(_ROOT / "ontology/nouns.tsv", classes)

    verbs = {row[0] for row in _entries(folder / "index.verb") if row[0].isalpha()}
    adjectives = {
        word
        for row in _entries(folder / "data.adj")
        for word in row[4 : 4 + 2 * int(row[3], 16) : 2]
        if word.isalpha() and word.islower()
    }
    _write_sets(
        _LEXICAL / "base-forms.tsv", {"noun": common, "verb": verbs, "adjective": adjectives}
    )
    for part in ("noun", "verb"):
        irregular = defaultdict(set)
        for form, base, *others in _entries(folder / f"{part}.exc"):
            if form.isalpha() and form not in others:
                irregular[base].add(form)
        _write_sets(_LEXICAL / f"irregular-{part}s.tsv", irregular)


def _write_list(name: str, entries: Iterable[str]) -> None:
    (_LISTS / name).write_text("".join(f"{e}\n" for e in dict.fromkeys(entries)), encoding="utf-8")


def _write_nicknames() -> None:
    rows = [
        f"{name}\t{' '.join(sorted(short for short in shorts if short.isalpha()))}\n"
        for name, shorts in sorted(NickNamer().nickname_lookup.items())
    ]
    credit = "# Given names and their nicknames, from the nicknames package; see NOTICE.\n"
    path = _ROOT / "reasoner/coreference/nicknames.tsv"
    path.write_text(credit + "".join(rows), encoding="utf-8")


def _write_given_names(folder: Path) -> None:
    shares = {
        gender: {row[0].title(): float(row[1]) for row in _entries(folder / f"dist.{gender}.first")}
        for gender in ("female", "male")
    }
    for gender, other in (("female", "male"), ("male", "female")):
        _write_list(
            f"given-names-{gender}.lst",
            sorted(
                name
                for name, share in shares[gender].items()
                if share > _GENDER_RATIO * shares[other].get(name, 0)
            ),
        )


def _write_world_given_names() -> None:
    """Their genders are left out, as one spelling is a man's here and a woman's there."""
    known = {
        line
        for gender in ("female", "male")
        for line in (_LISTS / f"given-names-{gender}.lst").read_text(encoding="utf-8").split()
    }
    names = {name for locale in LOCALES for name in names_of(locale).given} - known
    _write_list("given-names-world.lst", sorted(n for n in names if n.isalpha() and len(n) > 2))


def main() -> None:
    """Write every derived list into the source tree."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("wordnet", type=Path, help="the folder with WordNet 3.0's data.noun")
    parser.add_argument("census", type=Path, help="the folder with dist.female.first")
    arguments = parser.parse_args()
    _write_wordnet(arguments.wordnet)
    _write_given_names(arguments.census)
    for name, lines in Lists(arguments.wordnet).lines.items():
        _write_list(name, lines)
    _write_world_given_names()
    _write_nicknames()


if __name__ == "__main__":
    main()
