"""Lists of names and trigger words, indexed by a GATE `lists.def` file."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from lasie.ontology.errors import PackError

from ..lexical.tokens import tokenize
from .annotations import Annotation, Features

_Entry = tuple[tuple[str, ...], Features, str]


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


class Gazetteer:
    """An entry's lower-case words match any case; its others match as written or in capitals."""

    def __init__(self) -> None:
        self._entries: dict[tuple[str, ...], list[_Entry]] = {}
        self._longest: dict[str, int] = {}

    def add_definition(self, path: Path, origin: str) -> None:
        """Add each list that a `lists.def` names, as `file:majorType[:minorType]`."""
        for number, line in enumerate(read_resource(path).splitlines(), 1):
            if not line.strip() or line.startswith("#"):
                continue
            name, major, minor, *_ = [*line.strip().split(":"), "", ""]
            if not major:
                raise PackError(f"{path}:{number}: expected file:majorType, found {line!r}")
            entries = read_resource(path.parent / name).splitlines()
            self.add_list(entries, name, majorType=major, minorType=minor, origin=origin)

    def add_list(self, entries: Iterable[str], source: str, **features: str) -> None:
        """Add entries. After a tab, each may have `name=value` features of its own."""
        shared = Features(**features)
        for entry in entries:
            text, *extras = entry.strip().split("\t")
            plain = text.replace(" ", "").isalpha()
            words = tuple(text.split() if plain else (text[a:b] for a, b in tokenize(text)))
            if not words or text.startswith("#"):
                continue
            own = dict(extra.partition("=")[::2] for extra in extras)
            key = tuple(word.lower().replace("’", "'") for word in words)
            found = Features(**features | own) if own else shared
            self._entries.setdefault(key, []).append((words, found, source))
            self._longest[key[0]] = max(self._longest.get(key[0], 0), len(key))

    def look_up(self, words: list[str], lowered: list[str]) -> Iterator[Annotation]:
        """Yield every entry that occurs, overlapping ones too."""
        for first, word in enumerate(lowered):
            if word not in self._longest:
                continue
            for stop in range(first + 1, min(first + self._longest[word], len(words)) + 1):
                for entry, features, source in self._entries.get(tuple(lowered[first:stop]), ()):
                    if all(map(_case_fits, entry, words[first:stop])):
                        yield Annotation("Lookup", first, stop, features, source)


def _case_fits(listed: str, word: str) -> bool:
    return listed == word or listed.islower() or word.isupper() or listed == word.replace("’", "'")
