"""Page through the stored templates, or through the changes to them."""

import json
import sqlite3
from collections.abc import Iterator
from typing import Any, NamedTuple

from .catalogue import Catalogue
from .template_filters import Filters

_COLUMNS = "t.position, t.iri, t.document, t.scenario, t.record, d.date, d.meta"
_LAST = "SELECT coalesce(max(position), 0) FROM templates"
_WITH_DOCUMENT = "LEFT JOIN documents d ON d.id = t.document AND d.made_by IS NOT NULL"


class Page(NamedTuple):
    """`cursor` is the position to go on from, and `more` says whether anything is there yet."""

    templates: list[dict[str, Any]]
    removed: list[dict[str, Any]]
    cursor: int
    more: bool


def find_templates(
    catalogue: Catalogue, filters: Filters, after: int, limit: int, *, removals: bool = False
) -> Page:
    """Return the matching templates that were stored after a position, oldest first."""
    tables, position, wanted = "templates t", "t.position", f"({filters.content.sql()})"
    values = [*filters.identity.values, *filters.content.values]
    if removals:
        wanted = f"(t.record IS NULL OR {wanted})"
    else:
        wanted += " AND t.record IS NOT NULL"
    if filters.word and not removals:
        # Start from the index of words, so that a rare name costs no scan.
        tables, position = "words w CROSS JOIN templates t ON t.position = w.template", "w.template"
        wanted += " AND w.slot = ? AND w.word = ?"
        values += filters.word
    with catalogue.database.reading() as connection:
        rows = connection.execute(
            f"SELECT {_COLUMNS} FROM {tables} {_WITH_DOCUMENT} WHERE {filters.identity.sql()}"
            f" AND {wanted} AND {position} > ? ORDER BY {position} LIMIT ?",
            (*values, after, limit + 1),
        ).fetchall()
        (last,) = connection.execute(_LAST).fetchone()
    shown, more = rows[:limit], len(rows) > limit
    return Page(
        [_template(row) for row in shown if row["record"]],
        [
            {k: row[k] for k in ("iri", "scenario", "document")}
            for row in shown
            if not row["record"]
        ],
        shown[-1]["position"] if more else last,
        more,
    )


def all_templates(catalogue: Catalogue, filters: Filters, after: int) -> Iterator[dict[str, Any]]:
    """Yield every matching template, a page at a time."""
    page = Page([], [], after, more=True)
    while page.more:
        page = find_templates(catalogue, filters, page.cursor, 1000)
        yield from page.templates


def last_position(catalogue: Catalogue) -> int:
    """Return the position of the last change to any template."""
    with catalogue.database.reading() as connection:
        return int(connection.execute(_LAST).fetchone()[0])


def stored_slots(catalogue: Catalogue) -> list[tuple[str, str]]:
    """Return each scenario and slot that was ever stored, since its pack may have gone."""
    with catalogue.database.reading() as connection:
        return list(map(tuple, connection.execute("SELECT * FROM slots ORDER BY rowid")))


def _template(row: sqlite3.Row) -> dict[str, Any]:
    template: dict[str, Any] = json.loads(row["record"])
    return template | {
        "document": row["document"],
        "document_date": row["date"],
        "meta": json.loads(row["meta"]),
    }
