"""Lists of names and trigger words, indexed by a GATE `lists.def` file."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from lasie.ontology.errors import PackError
from lasie.ontology.tables import read_word_map

from ..lexical.tokens import tokenize
from .annotations import Annotation, Features

_OPENING = re.compile(r"[^\W_]+|.")
_OPTION = re.compile(r"#\s*(caseSensitive|wholeWordsOnly)\s*=\s*(true|false)\s*")
# GATE's users choose their own separator, so any of the usual ones counts before `name=`.
_FEATURE = re.compile(r"\t|[&:;|](?=\w+=)")
_OWN_TYPES = read_word_map(__package__, "gate-types.tsv")
_CLOSED_CLASSES = frozenset("CC CD DT EX IN MD PRP PRP$ RB RP TO UH WDT WP WRB".split())


@lru_cache(maxsize=100_000)
def folded(word: str) -> str:
    """Return a word in lower case, without accents or curly apostrophes."""
    if word.isascii():
        return word.lower()
    letters = unicodedata.normalize("NFD", word.lower().replace("’", "'"))
    return "".join(letter for letter in letters if not unicodedata.combining(letter)) or word


@lru_cache(maxsize=100_000)
def _opening(text: str) -> str:
    """Return the letters that an entry or a word starts with, however it is cut into tokens."""
    match = _OPENING.match(folded(text))
    return match[0] if match else ""


def read_resource(path: Path) -> str:
    """Return the text of a list or grammar.

    Raises:
        PackError: The file is missing or is not UTF-8.
    """
    try:
        return path.read_text(encoding="utf-8-sig")
    except OSError as error:
        raise PackError(f"{path}: {error.strerror}") from None
    except UnicodeDecodeError:
        raise PackError(f"{path}: not UTF-8; save it as UTF-8") from None


class WordList(NamedTuple):
    """What a list says of all its entries. `source` names it in the names that it finds."""

    source: str
    features: Features
    type: str = "Lookup"
    case_sensitive: bool = True
    whole_words: bool = True


class _Entry(NamedTuple):
    words: tuple[str, ...]
    features: Features
    owner: WordList


class _Shelf(NamedTuple):
    """The entries with one opening, by their folded words."""

    entries: dict[tuple[str, ...], list[_Entry]]
    sizes: list[int]


def _entry(line: str, owner: WordList) -> _Entry:
    text, *extras = _FEATURE.split(line)
    plain = text.replace(" ", "").isalpha()
    words = tuple(text.split() if plain else (text[a:b] for a, b in tokenize(text)))
    own = dict(extra.strip().partition("=")[::2] for extra in extras)
    return _Entry(words, Features(**owner.features | own) if own else owner.features, owner)


class Gazetteer:
    """An entry's lower-case words match any case; its others match as written or in capitals.

    Entries are parsed when a text first has a word that could open them, so long lists load fast.
    """

    def __init__(self) -> None:
        self._lines: dict[str, list[tuple[str, WordList]]] = {}
        self._shelves: dict[str, _Shelf] = {}
        self._fragments: dict[int, dict[str, list[_Entry]]] = {}

    def add_definition(self, path: Path, origin: str) -> None:
        """Add each list that a `lists.def` names, as `file:major[:minor[:language[:type]]]`."""
        options = {"caseSensitive": True, "wholeWordsOnly": True}
        for number, line in enumerate(read_resource(path).splitlines(), 1):
            if option := _OPTION.fullmatch(line):
                options[option[1]] = option[2] == "true"
            if not line.strip() or line.startswith("#"):
                continue
            name, major, minor, language, kind, *_ = map(str.strip, f"{line}::::".split(":"))
            if not major:
                raise PackError(f"{path}:{number}: expected file:majorType, found {line!r}")
            try:
                entries = read_resource(path.parent / name).splitlines()
            except PackError as error:
                raise PackError(f"{path}:{number}: {error}") from None
            for each in dict.fromkeys((major, _OWN_TYPES.get(major, major))):
                about = Features(majorType=each, minorType=minor, language=language, origin=origin)
                self.add_list(entries, WordList(name, about, kind or "Lookup", *options.values()))

    def add_list(self, entries: Iterable[str], owner: WordList) -> None:
        """Add entries. After a tab, each may have `name=value` features of its own."""
        for line in map(str.strip, entries):
            if not line or line.startswith("# "):
                continue
            if not owner.whole_words and len((entry := _entry(line, owner)).words) == 1:
                key = folded(entry.words[0])
                self._fragments.setdefault(len(key), {}).setdefault(key, []).append(entry)
                continue
            first = line.split(None, 1)[0]
            key = first.lower() if first.isalpha() and first.isascii() else _opening(first)
            self._lines.setdefault(key, []).append((line, owner))

    def _shelf(self, opening: str) -> _Shelf:
        if opening not in self._shelves:
            entries: dict[tuple[str, ...], list[_Entry]] = {}
            for line, owner in self._lines[opening]:
                if (entry := _entry(line, owner)).words:
                    entries.setdefault(tuple(map(folded, entry.words)), []).append(entry)
            self._shelves[opening] = _Shelf(entries, sorted(set(map(len, entries))))
        return self._shelves[opening]

    def look_up(
        self, words: list[str], tokens: list[Features], *, caseless: bool = False
    ) -> Iterator[Annotation]:
        """Yield every entry that occurs, overlapping ones too."""
        keys = tuple(map(folded, words))
        for first, opening in enumerate(map(_opening, words)):
            if self._fragments:
                yield from self._within_word(words[first], first)
            if opening not in self._lines:
                continue
            entries, sizes = self._shelf(opening)
            for size in sizes:
                stop = first + size
                for entry in entries.get(keys[first:stop], ()) if stop <= len(keys) else ():
                    if _fits(entry, words[first:stop], tokens[first], caseless):
                        owner = entry.owner
                        yield Annotation(owner.type, first, stop, entry.features, owner.source)

    def _within_word(self, word: str, index: int) -> Iterator[Annotation]:
        """Match parts of a word. The look-up covers the whole word, as names never cut one."""
        key = folded(word)
        for size, fragments in self._fragments.items():
            for part in dict.fromkeys(key[i : i + size] for i in range(len(key) - size + 1)):
                for listed, features, owner in fragments.get(part, ()):
                    if not owner.case_sensitive or listed[0].islower() or listed[0] in word:
                        yield Annotation(owner.type, index, index + 1, features, owner.source)


def _fits(entry: _Entry, words: list[str], first: Features, caseless: bool) -> bool:
    if not entry.owner.case_sensitive and not caseless:
        return True
    doubtful = False
    for listed, word in zip(entry.words, words, strict=True):
        if listed.islower() or (not caseless and _same_case(listed, word)):
            continue
        if not caseless and not word.isupper():
            return False
        doubtful = True
    if doubtful and len(words) == 1 and not first["category"].startswith("NNP"):
        # Without capitals to go by, "will" and "may" are names only if the tagger says so.
        return first["common"] == "false" and first["category"] not in _CLOSED_CLASSES
    return True


def _same_case(listed: str, word: str) -> bool:
    return (listed[0].isupper(), listed.isupper()) == (word[0].isupper(), word.isupper())
