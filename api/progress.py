"""A progress bar on standard error, shown only to a person who is kept waiting."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NoReturn

from tqdm import tqdm

_PATIENCE_SECONDS = 1.0


@contextmanager
def progress_bar(inputs: tuple[str, ...], *, hidden: bool) -> Iterator["tqdm[NoReturn]"]:
    """Yield a bar to update once for each document."""
    shown = sys.stderr.isatty() and not hidden
    total = _count_documents(inputs) if shown else None
    with tqdm(
        total=total, unit=" documents", disable=not shown, delay=_PATIENCE_SECONDS, leave=False
    ) as bar:
        yield bar


def _count_documents(inputs: tuple[str, ...]) -> int | None:
    """Count what can be counted without decoding: the lines of JSON Lines, and text files."""
    total = 0
    for given in map(Path, inputs):
        for path in given.rglob("*") if given.is_dir() else [given]:
            if path.is_dir():
                continue
            if path.suffix not in {".jsonl", ".txt"} or not path.is_file():
                return None
            try:
                with path.open("rb") as file:
                    total += 1 if path.suffix == ".txt" else sum(not row.isspace() for row in file)
            except OSError:
                return None
    return total
