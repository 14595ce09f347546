"""Read an ontology in whichever syntax it is written. Its content decides, never its name."""

import re
from collections.abc import Iterable
from xml.etree import ElementTree

import pyoxigraph

from . import owlxml
from .errors import PackError

Statement = pyoxigraph.Quad | pyoxigraph.Triple

_ADVICE = "save it as Turtle, RDF/XML, OWL/XML, N-Triples or JSON-LD"
_OPENING = re.compile(rb"(?:\s|#[^\n]*\n)*+")
# An IRI in Turtle's angle brackets has no space in it; a root element has attributes.
_XML = re.compile(rb"<[?!]|<[\w:.-]+\s")
_JSON = re.compile(rb"(\[\s*)?\{")
_UNREAD = {
    "OWL Functional Syntax": re.compile(rb"(Prefix|Ontology)\s*\("),
    "Manchester Syntax": re.compile(rb"(Prefix|Ontology):\s"),
    "OBO Format": re.compile(rb"format-version:"),
    "LaTeX": re.compile(rb"\\documentclass"),
}


def read_statements(content: bytes, base: str) -> Iterable[Statement]:
    """Return an ontology's triples. Neither imports nor JSON-LD contexts are fetched.

    Raises:
        PackError: It is in another syntax, or is not well-formed.
    """
    if content.startswith((b"\xff\xfe", b"\xfe\xff")):
        raise PackError("it is in UTF-16; save it as UTF-8")
    content = content.removeprefix(b"\xef\xbb\xbf")
    start = opening.end() if (opening := _OPENING.match(content)) else 0
    if start == len(content):
        raise PackError("it is empty")
    for name, pattern in _UNREAD.items():
        if pattern.match(content, start):
            raise PackError(f"lasie does not read {name}; {_ADVICE}")
    if _XML.match(content, start):
        return _read_xml(content.lstrip(), base)
    if _JSON.match(content, start):
        return _parse(content, pyoxigraph.RdfFormat.JSON_LD, base)
    # A rule's text names what it makes, so it must not depend on the file's line endings.
    return _parse(content.replace(b"\r\n", b"\n"), pyoxigraph.RdfFormat.TURTLE, base)


def _read_xml(content: bytes, base: str) -> Iterable[Statement]:
    # Expat knows encodings, gives line numbers and bounds the expansion of entities.
    try:
        root = ElementTree.fromstring(content)
    except (ElementTree.ParseError, LookupError, ValueError) as error:
        raise PackError(f"not well-formed XML: {error}") from None
    try:
        if root.tag == owlxml.ROOT:
            return owlxml.read_triples(root, base)
        return _parse(ElementTree.tostring(root, "utf-8"), pyoxigraph.RdfFormat.RDF_XML, base)
    except RecursionError:
        raise PackError("its XML nests too deeply") from None


def _parse(content: bytes, syntax: pyoxigraph.RdfFormat, base: str) -> Iterable[Statement]:
    try:
        yield from pyoxigraph.parse(content, syntax, base_iri=base)
    except SyntaxError as error:
        cause = " ".join(error.msg.split())
        raise PackError(f"not {syntax.name}: {cause}. Mend that, or {_ADVICE}") from None
