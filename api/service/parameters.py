"""Read what routes have in common: paging, flags, and the choice of a media type."""

from collections.abc import Collection, Mapping
from urllib.parse import urlencode

from flask import request
from werkzeug.datastructures import MIMEAccept
from werkzeug.exceptions import NotAcceptable

from lasie.ontology.errors import InputError

USUAL_LIMIT, MAX_LIMIT = 100, 1000
MAX_CURSOR = 2**63 - 1


def whole_number(name: str, default: int, least: int, most: int) -> int:
    """Return a parameter that is a whole number in a range."""
    value = request.args.get(name)
    if value is None:
        return default
    if not (
        value.isascii() and value.isdecimal() and len(value) < 20 and least <= int(value) <= most
    ):
        raise InputError(f"{name} takes a whole number from {least} to {most}, not {value!r}")
    return int(value)


def page_limit() -> int:
    """Return how many items a page should have."""
    return whole_number("limit", USUAL_LIMIT, 1, MAX_LIMIT)


def flag(name: str) -> bool | None:
    """Return a parameter that is `true` or `false`, if it is given."""
    value = request.args.get(name)
    if value not in {None, "true", "false"}:
        raise InputError(f"{name} takes true or false, not {value!r}")
    return None if value is None else value == "true"


def only_parameters(known: Collection[str]) -> None:
    """Refuse a misspelt parameter, which would otherwise look like one that changed nothing."""
    for name in request.args.keys() - known:
        raise InputError(f"no parameter is called {name!r}; this takes {', '.join(sorted(known))}")


def next_url(**changes: object) -> str:
    """Return this request's URL with some parameters replaced."""
    kept = [pair for pair in request.args.items(multi=True) if pair[0] not in changes]
    return f"{request.base_url}?{urlencode([*kept, *changes.items()])}"


def negotiate(formats: Mapping[str, str], aliases: Mapping[str, str] | None = None) -> str:
    """Return the media type that `format=` names, or else the one that Accept likes best.

    `aliases` gives the format for a looser media type, such as `application/json`.
    """
    if (name := request.args.get("format")) is not None:
        if name not in formats:
            raise InputError(f"format is one of {', '.join(formats)}, not {name!r}")
        return formats[name]
    return accepted(formats, aliases or {})


def accepted(formats: Mapping[str, str], aliases: Mapping[str, str]) -> str:
    """Return the media type that Accept likes best; with no preference, the first."""
    offers = {media: media for media in formats.values()}
    offers |= {alias: formats[name] for alias, name in aliases.items()}
    # Werkzeug would take `text/csv;charset=utf-8` for another type than `text/csv`.
    wishes = MIMEAccept([(kind.partition(";")[0], q) for kind, q in request.accept_mimetypes])
    best = wishes.best_match(offers) if wishes else next(iter(offers))
    if best is None:
        raise NotAcceptable(f"this can be had as {', '.join(formats.values())}")
    return offers[best]
