"""POST /extract and POST /explain, which store nothing."""

import copy
from collections.abc import Callable
from typing import Any

from flask import Blueprint, request

from lasie.extractor.document import Document
from lasie.ontology.errors import InputError, LasieError
from lasie.reasoner.confidence import MODES

from ..result import Result
from ..web.view import relations_in
from . import bodies
from .parameters import only_parameters
from .state import service

routes = Blueprint("extraction", __name__)

EXTRAS = ("relations", "explanation")
_ERRORS_SHOWN = 10


def included() -> set[str]:
    """Return the extras that `include=` asks for."""
    names = {name for value in request.args.getlist("include") for name in value.split(",")}
    for name in names.difference(EXTRAS):
        raise InputError(f"include takes {' and '.join(EXTRAS)}, not {name!r}")
    return names


def each_document(default_id: str, work: Callable[[Document], dict[str, Any]]) -> dict[str, Any]:
    """Return the work's answer for the body's document, or every answer and error for a batch."""
    done, errors = [], []
    with service().extractions.place():
        documents = bodies.documents_in_request(default_id)
        if not bodies.is_batch(documents):
            return work(bodies.only_document(documents))
        for found in documents:
            if isinstance(found, InputError):
                errors.append(str(found))
                continue
            try:
                done.append(work(found))
            except LasieError as error:
                errors.append(f"{found.id[:200]}: {error}")
    if not done:
        raise InputError("; ".join(errors[:_ERRORS_SHOWN]))
    return {"documents": done, "errors": errors}


def _extract_each(describe: Callable[[Result], dict[str, Any]]) -> dict[str, Any]:
    pipeline = copy.copy(service().packs.current().pipeline)  # the model itself is shared
    mode = request.args.get("mode", pipeline.mode)
    if mode not in MODES:
        raise InputError(f"mode is one of {', '.join(MODES)}, not {mode!r}")
    pipeline.mode = mode
    return each_document("text", lambda document: describe(pipeline.extract(document)))


@routes.post("/extract")
def extract() -> dict[str, Any]:
    """Answer with what `lasie extract --format json` writes."""
    only_parameters({*bodies.PARAMETERS, "include", "mode"})
    extras = included()

    def describe(result: Result) -> dict[str, Any]:
        record = result.to_json()
        if "relations" in extras:
            record["relations"] = relations_in(result.store)
        if "explanation" in extras:
            record["explanation"] = result.explain()
        return record

    return _extract_each(describe)


@routes.post("/explain")
def explain() -> dict[str, Any]:
    """Say why each fill and link is there."""
    only_parameters({*bodies.PARAMETERS, "mode"})
    return _extract_each(lambda result: result.explain())
