"""The stored documents: writing, listing and reading them."""

import uuid
from dataclasses import replace
from http import HTTPStatus
from typing import Any, TypeVar
from urllib.parse import quote

import pyoxigraph
from flask import Blueprint, Response, jsonify, request
from werkzeug.exceptions import Conflict, NotFound

from lasie.extractor.document import Document
from lasie.ontology.errors import InputError

from ..formats._rdf import spelt
from ..store.media_types import GRAPH_FORMATS
from ..web.view import relations_in
from . import bodies
from .extraction import each_document, included
from .parameters import (
    MAX_CURSOR,
    flag,
    negotiate,
    next_url,
    only_parameters,
    page_limit,
    whole_number,
)
from .state import service

routes = Blueprint("documents", __name__, url_prefix="/documents")

DOCUMENT_GRAPH_FORMATS = GRAPH_FORMATS | {"nquads": "application/n-quads"}
_Found = TypeVar("_Found")


def _existing(found: _Found | None, identifier: str) -> _Found:
    if not found:
        raise NotFound(f"no document has the id {identifier!r}")
    return found


def _current() -> str:
    return service().packs.current().versions.digest


def stored_record(identifier: str) -> dict[str, Any]:
    """Return a document's results, or answer 404."""
    return _existing(service().catalogue.record(identifier, _current()), identifier)


def _store(document: Document) -> dict[str, Any]:
    service().index.slow_if_behind()
    entry = service().packs.current().entry(document)
    return entry.record | {"graph": entry.graph, "replaced": service().catalogue.put(entry)}


def _acknowledge(answer: dict[str, Any]) -> Response:
    response = jsonify(answer)
    if answer.get("replaced") is False:
        response.status_code = HTTPStatus.CREATED
        response.location = f"/documents/{quote(answer['id'], safe='')}"
    return response


@routes.post("")
def add() -> Response:
    """Store each document under its own id, or its file's name, or a new id."""
    only_parameters(bodies.PARAMETERS)
    return _acknowledge(each_document(uuid.uuid4().hex, _store))


@routes.put("/<id:identifier>")
def put(identifier: str) -> Response:
    """Store a document under the id in the URL, in place of any other."""
    only_parameters(bodies.PARAMETERS)
    with service().extractions.place():
        document = bodies.only_document(bodies.documents_in_request(identifier))
        return _acknowledge(_store(replace(document, id=identifier)))


@routes.post("/<id:identifier>/refresh")
def refresh(identifier: str) -> dict[str, Any]:
    """Extract a document again from its stored text."""
    document = _existing(service().catalogue.source(identifier), identifier)
    with service().extractions.place():
        service().index.slow_if_behind()
        entry = service().packs.current().entry(document)
        if not service().catalogue.put(entry, only_if_present=True):
            raise Conflict("the document was replaced or deleted meanwhile, and is left that way")
    return stored_record(identifier)


@routes.delete("/<id:identifier>")
def delete(identifier: str) -> Response:
    """Remove a document and all that came from it."""
    _existing(service().catalogue.delete(identifier), identifier)
    response = Response(status=HTTPStatus.NO_CONTENT)
    del response.content_type
    return response


@routes.get("")
def listing() -> dict[str, Any]:
    """List documents by id; or, with `since`, those added and removed after a cursor."""
    if "since" in request.args:
        return _changes()
    only_parameters({"after", "limit", "q", "stale", "since"})
    catalogue, limit = service().catalogue, page_limit()
    cursor, _ = catalogue.state()
    after, words = request.args.get("after", ""), request.args.get("q", "")
    found = catalogue.listing(_current(), after, limit + 1, stale=flag("stale"), words=words)
    following = next_url(after=found[limit - 1]["id"]) if len(found) > limit else None
    return {"documents": found[:limit], "next": following, "cursor": str(cursor)}


def _changes() -> dict[str, Any]:
    if request.args.keys() - {"since", "limit"}:
        raise InputError("since goes only with limit")
    catalogue, limit = service().catalogue, page_limit()
    since = known_cursor(catalogue.state()[0])
    found = catalogue.listed_changes(_current(), since, limit + 1)
    answer: dict[str, Any] = {"documents": [], "removed": []}
    for change in found[:limit]:
        since = change.pop("position")
        answer["removed" if change.pop("removed") else "documents"].append(change)
    following = next_url(since=since) if len(found) > limit else None
    return answer | {"next": following, "cursor": str(since)}


def known_cursor(last: int) -> int:
    """Return `since`. One from the future would silently miss changes, so it is refused."""
    since = whole_number("since", 0, 0, MAX_CURSOR)
    if since > last:
        raise Conflict(f"this store never gave the cursor {since}; start again with since=0")
    return since


@routes.get("/<id:identifier>")
def read(identifier: str) -> dict[str, Any]:
    """Return a document's results, and the versions that made them."""
    only_parameters({"include"})
    extras, record = included(), stored_record(identifier)
    if "relations" in extras:
        graph = pyoxigraph.Store()
        _, turtle = _existing(service().catalogue.graph(identifier), identifier)
        graph.load(turtle, pyoxigraph.RdfFormat.TURTLE, lenient=True)
        record["relations"] = relations_in(graph)
    if "explanation" in extras:
        record["explanation"] = explanation(identifier)
    return record


@routes.get("/<id:identifier>/chains")
def chains(identifier: str) -> dict[str, Any]:
    """Return each entity with its mentions."""
    return {"chains": stored_record(identifier)["entities"]}


@routes.get("/<id:identifier>/summary")
def summary(identifier: str) -> dict[str, Any]:
    """Return a sentence for each template."""
    return {"summary": stored_record(identifier)["summary"]}


@routes.get("/<id:identifier>/graph")
def graph(identifier: str) -> Response:
    """Return the document's RDF."""
    only_parameters({"format"})
    media_type = negotiate(DOCUMENT_GRAPH_FORMATS)
    name, turtle = _existing(service().catalogue.graph(identifier), identifier)
    syntax = pyoxigraph.RdfFormat.from_media_type(media_type) or pyoxigraph.RdfFormat.TURTLE
    return Response(spelt(turtle, syntax, name), mimetype=media_type, headers={"Vary": "Accept"})


@routes.get("/<id:identifier>/explanation")
def explanation(identifier: str) -> dict[str, Any]:
    """Explain the stored text under the current packs; `stale` says if others made its results."""
    document = _existing(service().catalogue.source(identifier), identifier)
    with service().extractions.place():
        explained = service().packs.current().pipeline.extract(document).explain()
    return explained | {"stale": stored_record(identifier)["stale"]}
