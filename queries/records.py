"""The records that results are made of. Offsets count code points and exclude the end."""

from dataclasses import dataclass, field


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

    `full_name` is the fullest name that the document gives the same thing, and `source` the rule,
    list or model that found it. A place has a `kind` and a `country`.
    """

    begin: int
    end: int
    text: str
    type: str
    full_name: str
    value: str | int | float | None
    currency: str | None
    source: str
    kind: str | None
    country: str | None


@dataclass(frozen=True, slots=True)
class Mention:
    begin: int
    end: int
    text: str
    kind: str


@dataclass(frozen=True, slots=True)
class Entity:
    """A thing and its coreference chain. `name` is its fullest name, if it has any.

    An organisation's `attributes` are its descriptor, type, locale, locale_kind and country.
    """

    iri: str
    class_iri: str
    name: str | None
    mentions: list[Mention]
    name_type: str | None = None
    aliases: list[str] = field(default_factory=list)
    titles: list[str] = field(default_factory=list)
    attributes: dict[str, str] = field(default_factory=dict)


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
    confidence: float
    details: dict[str, "Detail"] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Detail:
    """More about one fill, such as the organisation that a person comes from."""

    text: str
    entity: str | None


@dataclass(frozen=True, slots=True)
class Template:
    """`mode` is the strictest that reports it, and `source` who the text says reports it.

    `earliest` and `latest` are the ISO days between which it happens. A `historical` event is
    background, well before the time of writing.
    """

    iri: str
    scenario: str
    status: str
    confidence: float
    mode: str
    summary: str | None
    source: str | None
    earliest: str | None
    latest: str | None
    historical: bool
    evidence: list[Evidence] = field(default_factory=list)
    slots: dict[str, list[Fill]] = field(default_factory=dict)
