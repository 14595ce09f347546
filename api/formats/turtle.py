"""Each document's whole graph, as Turtle."""

from ..result import Result
from . import Format

FORMAT = Format(Result.turtle)
