"""Knowledge-graph information extraction for English.

>>> import lasie
>>> lasie.extract("Brayford Ltd named Nora Quill treasurer.").summary
['Brayford Ltd named Nora Quill treasurer.']
"""

import datetime
from functools import cache

from .api.pipeline import Pipeline
from .api.result import Result
from .extractor.document import Document
from .ontology.errors import InputError, LasieError, PackError

__all__ = ["Document", "InputError", "LasieError", "PackError", "Pipeline", "Result", "extract"]

_default_pipeline = cache(Pipeline)


def extract(text: str | Document, *, date: datetime.date | str | None = None) -> Result:
    """Read one text with the shipped packs. The first call loads the model."""
    return _default_pipeline().extract(text, date=date)
