"""Read the small tab-separated tables that ship beside the code."""

from importlib.resources import files


def read_rows(package: str, name: str) -> list[list[str]]:
    """Return a table's rows, less its comments."""
    lines = files(package).joinpath(name).read_text(encoding="utf-8").splitlines()
    return [line.split("\t") for line in lines if line and not line.startswith("#")]


def read_word_sets(package: str, name: str) -> dict[str, list[str]]:
    """Return the words that follow each key, in a table of a key and space-separated words."""
    sets: dict[str, list[str]] = {}
    for key, words in read_rows(package, name):
        sets.setdefault(key, []).extend(words.split())
    return sets


def read_word_map(package: str, name: str) -> dict[str, str]:
    """Return the key of each word in such a table."""
    return {word: key for key, words in read_word_sets(package, name).items() for word in words}
