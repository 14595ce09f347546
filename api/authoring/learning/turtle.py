"""Write proposals as Turtle, in the order in which they should be read."""

import re
from collections.abc import Mapping, Sequence
from json.encoder import encode_basestring

from lasie.ontology.packs import CORE
from lasie.ontology.vocabulary import PREFIXES

_PREFIXES = {key: PREFIXES[key] for key in ("lasie", "owl", "rdfs")} | {
    "skos": "http://www.w3.org/2004/02/skos/core#"
}
_PLAIN_NAME = re.compile(r"[A-Za-z_][A-Za-z0-9_]*")
# XML has no way to hold these, so an editor could not save them.
_CONTROL = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_LONGEST_EXAMPLE = 400


def text(words: str) -> str:
    """Quote a literal. JSON's escapes are all valid in Turtle."""
    return encode_basestring(_CONTROL.sub(" ", words))


def examples(sentences: Sequence[str]) -> list[str]:
    """Quote the three shortest sentences, preferring whole ones to headlines."""
    ordered = sorted(set(sentences), key=lambda s: (not s.endswith("."), len(s), s))
    return [text(sentence[:_LONGEST_EXAMPLE]) for sentence in ordered[:3]]


def class_name(words: str) -> str:
    """Turn "forced work stoppage" into ForcedWorkStoppage."""
    return "".join(part.capitalize() for part in re.findall(r"[^\W_]+", words)) or "Unnamed"


def union(kinds: Sequence[str]) -> str:
    """Spell the class that is any of these."""
    return f"[ a owl:Class ; owl:unionOf ( {' '.join(kinds)} ) ]" if kinds[1:] else kinds[0]


class TurtleFile:
    """An ontology that grows by paragraphs, each of which a reviewer may delete."""

    def __init__(self, iri: str, comment: str) -> None:
        self.namespace = f"{iri}#"
        self._prefixes = {"": self.namespace} | _PREFIXES
        self._paragraphs = [f"@prefix {key}: <{base}> ." for key, base in self._prefixes.items()]
        self._paragraphs = ["\n".join(self._paragraphs)]
        said = {
            "a": ["owl:Ontology"],
            "owl:imports": [f"<{CORE}>"],
            "rdfs:comment": [text(comment)],
        }
        self.add(statement(f"<{iri}>", said), "skos:example a owl:AnnotationProperty .")

    def name(self, iri: str) -> str:
        """Spell an IRI, with a prefix where it has one."""
        for key, base in self._prefixes.items():
            if iri.startswith(base) and _PLAIN_NAME.fullmatch(iri.removeprefix(base)):
                return f"{key}:{iri.removeprefix(base)}"
        return f"<{iri}>"

    def add(self, *statements: str) -> None:
        """Add one paragraph."""
        self._paragraphs.append("\n".join(statements))

    def __str__(self) -> str:
        return "\n\n".join(self._paragraphs) + "\n"


def statement(subject: str, said: Mapping[str, Sequence[str]]) -> str:
    """Describe a subject. Predicates with no value are left out."""
    parts = [
        f"{predicate} " + " ,\n        ".join(values)
        for predicate, values in said.items()
        if values
    ]
    return f"{subject} " + " ;\n    ".join(parts) + " ."
