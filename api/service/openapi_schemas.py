"""The JSON Schemas of the API's bodies. Objects are open, since packs and releases add keys."""

from typing import Any

from lasie.reasoner.confidence import MODES

Schema = dict[str, Any]

TEXT: Schema = {"type": "string"}
COUNT: Schema = {"type": "integer", "minimum": 0}
FLAG: Schema = {"type": "boolean"}
MODE: Schema = {"type": "string", "enum": list(MODES)}
DATE: Schema = {"anyOf": [TEXT | {"format": "date"}, TEXT | {"format": "date-time"}, {"const": ""}]}
_MAYBE_TEXT: Schema = {"type": ["string", "null"]}
_META: Schema = {"type": ["object", "null"], "description": "Yours; kept and returned."}
_VALUE: Schema = {"type": ["string", "number"], "description": "ISO 8601, or an amount."}
_CONFIDENCE: Schema = {"type": "number", "minimum": 0, "maximum": 1}
_OFFSETS = {"begin": COUNT | {"description": "In code points, from 0."}, "end": COUNT}
_SPAN = _OFFSETS | {"text": TEXT}
_NEXT = {"next": _MAYBE_TEXT | {"description": "The URL of the next page."}}
_CURSOR = {"cursor": TEXT | {"description": "Give this as `since` to hear of later changes."}}


def ref(name: str) -> Schema:
    """Point at one of `SCHEMAS`."""
    return {"$ref": f"#/components/schemas/{name}"}


def array(items: Schema) -> Schema:
    """Describe a list."""
    return {"type": "array", "items": items}


def record(required: dict[str, Schema], optional: dict[str, Schema] | None = None) -> Schema:
    """Describe an object."""
    return {"type": "object", "required": list(required), "properties": required | (optional or {})}


def one_or_batch(name: str) -> Schema:
    """Describe the answer to a body, which may hold several documents."""
    return {"anyOf": [ref(name), record({"documents": array(ref(name)), "errors": array(TEXT)})]}


_PROVENANCE = {"graph": TEXT, "stored": TEXT, "made_by": ref("Versions"), "stale": FLAG}

SCHEMAS: dict[str, Schema] = {
    "Problem": record({"type": TEXT, "title": TEXT, "status": COUNT, "detail": TEXT}),
    "Document": record(
        {"text": TEXT | {"examples": ["Brayford Ltd appointed Nora Quill as treasurer."]}},
        {
            "id": {"type": ["string", "integer", "null"]},
            "date": {"anyOf": [DATE, {"type": "null"}]},
            "genre": {"description": "A hint; an unknown one is ignored."},
            "meta": _META,
        },
    ),
    "Fill": record(
        {"text": TEXT},
        _OFFSETS | {"entity": TEXT, "value": _VALUE, "currency": TEXT, "confidence": _CONFIDENCE},
    ),
    "Template": record(
        {
            "iri": TEXT,
            "scenario": TEXT,
            "status": TEXT,
            "evidence": array(record(_SPAN)),
            "slots": {"type": "object", "additionalProperties": array(ref("Fill"))},
        },
        {"confidence": _CONFIDENCE, "mode": MODE},
    ),
    "StoredTemplate": {
        "allOf": [
            ref("Template"),
            record({"document": TEXT, "document_date": _MAYBE_TEXT, "meta": _META}),
        ]
    },
    "Templates": record(
        {"templates": array(ref("StoredTemplate"))} | _NEXT,
        _CURSOR | {"removed": array(record({"iri": TEXT, "scenario": TEXT, "document": TEXT}))},
    ),
    "Entity": record(
        {
            "iri": TEXT,
            "class": TEXT,
            "name": _MAYBE_TEXT,
            "mentions": array(record(_SPAN | {"kind": TEXT})),
        }
    ),
    "Explanation": record(
        {"id": TEXT} | dict.fromkeys(("templates", "links", "rejections"), array(record({}))),
        {"stale": FLAG},
    ),
    "Result": record(
        {
            "id": TEXT,
            "text": TEXT,
            "date": _MAYBE_TEXT,
            "sentences": array(record(_OFFSETS, {"tree": _MAYBE_TEXT})),
            "names": array(record(_SPAN | {"type": TEXT}, {"value": _VALUE})),
            "entities": array(ref("Entity")),
            "templates": array(ref("Template")),
            "summary": array(TEXT),
        },
        _PROVENANCE
        | {
            "meta": _META,
            "replaced": FLAG,
            "relations": array(record({"subject": TEXT, "relation": TEXT, "object": TEXT})),
            "explanation": ref("Explanation"),
        },
    ),
    "Versions": record(
        {
            "lasie": TEXT,
            "model": TEXT,
            "mode": MODE,
            "packs": {"type": "object", "additionalProperties": TEXT},
        }
    ),
    "Documents": record(
        {
            "documents": array(
                record(
                    {"id": TEXT, "date": _MAYBE_TEXT, "meta": _META, "opening": TEXT}
                    | {"template_count": COUNT}
                    | _PROVENANCE
                )
            )
        }
        | _NEXT
        | _CURSOR,
        {"removed": array(record({"id": TEXT, "graph": TEXT}))},
    ),
    "Queries": record(
        {
            "queries": array(
                record({"name": TEXT, "question": TEXT, "parameters": record({}), "text": TEXT})
            )
        }
    ),
    "Health": record(
        {"status": TEXT},
        {
            "pack_error": _MAYBE_TEXT,
            "documents": COUNT,
            "store_format": COUNT,
            "versions": ref("Versions"),
            "scenarios": {"type": "object", "additionalProperties": array(TEXT)},
            "limits": record({}),
        },
    ),
}
