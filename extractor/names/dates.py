"""The values of dates and times. Without the document's date, nothing relative is resolved."""

import calendar
import re
from collections.abc import Mapping
from datetime import date, timedelta
from typing import NamedTuple

from .amounts import number_of

_MONTHS, _WEEK, _NOON, _HOUR = 12, 7, 12, 60
_NAMED_HOURS, _NAMED_MINUTES = (
    {"noon": "12", "midday": "12", "midnight": "0"},
    {"half": 30, "quarter": 15},
)
_TWO_DIGITS, _CENTURY_PIVOT = 100, 50
# A date that is given without its year seldom lies far on the wrong side of the text's tense.
_LEAN_DAYS = 120


class Period(NamedTuple):
    """The days from `first` to `last` inclusive, and their ISO 8601 spelling."""

    first: date
    last: date
    value: str


def period_of(features: Mapping[str, str], today: date | None, lean: int = 0) -> Period | None:
    """Return the period that a Date annotation names, if it can be known.

    `lean` is -1 in a clause about the past and 1 in one about the future.
    """
    try:
        if "decade" in features:
            first = int(features["decade"].strip("'’sS"))
            first += 1900 * (first < _TWO_DIGITS)
            return _between(date(first, 1, 1), date(first + 9, 12, 31))
        if "numeric" in features:
            return _numeric(features["numeric"], today)
        if "year" in features:
            return _in_year(_full_year(_year(features["year"]), today), features)
        return _relative(features, today, lean) if today else None
    except (ValueError, OverflowError):  # 31 February, or a year out of range
        return None


def clock_of(features: Mapping[str, str]) -> str | None:
    """Return a Time annotation's value as HH:MM. With no "p.m.", the hour is taken as it stands."""
    clock = features.get("clock", "").lower()
    digits = re.match(r"(\d\d?)[:.]?(\d\d)?", _NAMED_HOURS.get(clock, clock))
    if not clock:
        return None
    hour, minute = (int(digits[1]), int(digits[2] or 0)) if digits else (_whole(clock), 0)
    half = features.get("half", "").lower()
    if half:
        hour = hour % _NOON + _NOON * bool(re.search("p|afternoon|evening|night", half))
    if minutes := features.get("minutes", "").lower():
        minute = _NAMED_MINUTES.get(minutes.split()[-1]) or _whole(minutes)
    if features.get("side", "").lower() == "to":
        hour, minute = (hour - 1) % (2 * _NOON), _HOUR - minute
    return f"{hour:02}:{minute:02}" if 0 <= minute < _HOUR and hour <= 2 * _NOON else None


def _year(words: str) -> int:
    """Read "1995", "'95", "two thousand and one" or "nineteen ninety five"."""
    century, _, rest = words.lower().partition(" ")
    if rest and not re.search("thousand|hundred", rest):
        return _whole(century) * _TWO_DIGITS + _whole(rest)
    return _whole(words)


def _whole(words: str) -> int:
    return int(number_of(re.sub(r"(?i)^q|(?<=\d)(st|nd|rd|th)$", "", words)) or 0)


def _full_year(year: int, today: date | None) -> int:
    if year >= _TWO_DIGITS:
        return year
    if today:
        return year + _TWO_DIGITS * round((today.year - year) / _TWO_DIGITS)
    return year + (2000 if year < _CENTURY_PIVOT else 1900)


def _day(day: date) -> Period:
    return Period(day, day, day.isoformat())


def _month(year: int, month: int) -> Period:
    year, month = year + (month - 1) // _MONTHS, (month - 1) % _MONTHS + 1
    last = date(year, month, calendar.monthrange(year, month)[1])
    return Period(last.replace(day=1), last, f"{year:04}-{month:02}")


def _between(first: date, last: date) -> Period:
    return Period(first, last, f"{first}/{last}")


def _numeric(words: str, today: date | None) -> Period | None:
    first, second, third = map(int, re.split("[-/.]", words))
    if first >= _TWO_DIGITS:
        return _day(date(first, second, third))
    if first != second and max(first, second) <= _MONTHS:
        return None  # 01/02/2024 is January in one country and February in another
    return _day(date(_full_year(third, today), min(first, second), max(first, second)))


def _in_year(year: int, features: Mapping[str, str]) -> Period:
    if "quarter" in features:
        end = 3 * (_whole(features["quarter"]) or 4)
        return _between(_month(year, end - 2).first, _month(year, end).last)
    if "day" in features:
        return _day(date(year, int(features["month"]), _whole(features["day"])))
    if "month" in features:
        return _month(year, int(features["month"]))
    return Period(date(year, 1, 1), date(year, 12, 31), f"{year:04}")


def _relative(features: Mapping[str, str], today: date, lean: int) -> Period | None:
    shift = -_whole(features["ago"]) if "ago" in features else int(features.get("shift", 0))
    if "unit" in features:
        return _shifted(today, features["unit"], shift)
    if "month" in features:
        return _nearest_year(features, today, shift, lean)
    if "weekday" not in features:
        return None
    ahead = (int(features["weekday"]) - today.weekday()) % _WEEK
    if (shift or lean) > 0:
        return _day(today + timedelta(ahead or _WEEK * shift))
    return _day(today + timedelta(ahead - _WEEK * bool(ahead or shift)))


def _shifted(today: date, unit: str, shift: int) -> Period:
    if unit == "day":
        return _day(today + timedelta(shift))
    if unit == "week":
        monday = today + timedelta(_WEEK * shift - today.weekday())
        return _between(monday, monday + timedelta(_WEEK - 1))
    if unit == "month":
        return _month(today.year, today.month + shift)
    return _in_year(today.year + shift, {})


def _nearest_year(features: Mapping[str, str], today: date, shift: int, lean: int) -> Period:
    years = [today.year - 1, today.year, today.year + 1]
    if (features["month"], features.get("day")) == ("2", "29"):
        years = [year for year in years if calendar.isleap(year)]
    options = [_in_year(year, features) for year in years]
    if shift:
        options = [p for p in options if (p.first > today if shift > 0 else p.last < today)]
    centre = today + timedelta(_LEAN_DAYS * lean)
    return min(options, key=lambda period: abs(period.first - centre))
