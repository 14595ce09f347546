"""The records that results are made of. Offsets count code points and exclude the end."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Sentence:
    """`tree` is in Penn brackets. `problem` says why the sentence could not be analysed."""

    begin: int
    end: int
    section: str
    tree: str | None
    problem: str | None


@dataclass(frozen=True, slots=True)
class Name:
    """`value` is a number for a sum or percentage, and ISO 8601 for a date or time.

    `full_name` is the fullest name that the document gives the same thing.
    """

    begin: int
    end: int
    text: str
    type: str
    full_name: str
    value: str | int | float | None
    currency: str | None


@dataclass(frozen=True, slots=True)
class Mention:
    begin: int
    end: int
    text: str
    kind: str


@dataclass(frozen=True, slots=True)
class Entity:
    """A thing and its coreference chain. `name` is its fullest name, if it has any."""

    iri: str
    class_iri: str
    name: str | None
    mentions: list[Mention]


@dataclass(frozen=True, slots=True)
class Evidence:
    begin: int
    end: int
    text: str


@dataclass(frozen=True, slots=True)
class Fill:
    """A fill from a closed set has `text` alone."""

    text: str
    entity: str | None
    begin: int | None
    end: int | None
    value: str | int | float | None
    currency: str | None


@dataclass(frozen=True, slots=True)
class Template:
    iri: str
    scenario: str
    status: str
    evidence: list[Evidence]
    slots: dict[str, list[Fill]]
    summary: str | None
