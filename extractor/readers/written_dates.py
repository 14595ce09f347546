"""The date of a document, as a spreadsheet or a file's header spells it."""

import datetime
from contextlib import suppress

from dateutil import parser

from lasie.ontology.errors import InputError

_LONGEST = 60
# Two defaults that differ in every field show whether the words gave all three.
_READINGS = (
    (datetime.datetime(2000, 1, 1), False),  # noqa: DTZ001
    (datetime.datetime(2004, 3, 3), True),  # noqa: DTZ001
)


def written_date(words: str) -> datetime.date | None:
    """Return the day that the words name, or None if there are no words.

    Raises:
        InputError: They name no day, or either of two.
    """
    if not (words := words.strip()):
        return None
    with suppress(ValueError):
        return datetime.datetime.fromisoformat(words).date()
    year_first = words[:4].isdigit()
    with suppress(ValueError, OverflowError):
        days = {
            parser.parse(
                words[:_LONGEST],
                default=default,
                dayfirst=day_first and not year_first,
                ignoretz=True,
            ).date()
            for default, day_first in _READINGS
        }
        if len(days) == 1:
            return days.pop()
    raise InputError(f"the date {words!r} is ambiguous or incomplete; write it as 2024-03-01")


def date_if_clear(words: str | None) -> datetime.date | None:
    """Return the day in a file's header. A doubtful one is no reason to refuse the text."""
    with suppress(InputError):
        return written_date(words or "")
    return None
