"""The output formats. Each module holds one, as `FORMAT`, and is imported only when it is used."""

import importlib
import pkgutil
from collections.abc import Callable
from typing import NamedTuple

from ..result import Result


class Format(NamedTuple):
    """`render` turns one result into text, so that output can stream. The others frame it."""

    render: Callable[[Result], str]
    opening: str = ""
    closing: str = ""
    between: str = ""


def format_names() -> list[str]:
    """Return the names that `--format` takes."""
    names = (module.name for module in pkgutil.iter_modules(__path__))
    return sorted(name.replace("_", "-") for name in names if not name.startswith("_"))


def load_format(name: str) -> Format:
    """Return the format of one of those names."""
    found: Format = importlib.import_module(f"{__name__}.{name.replace('-', '_')}").FORMAT
    return found
