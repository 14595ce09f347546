"""Gather the rows of the shipped queries into records."""

from dataclasses import replace
from typing import Any

from pyoxigraph import Store

from lasie.ontology.graph import local_name

from .library import plain, solutions
from .records import Detail, Entity, Evidence, Fill, Mention, Name, Sentence, Template

# A noun in front of another is listed only when it fills a slot, and then as any other noun.
_PUBLIC_KINDS = {"modifier": "nominal"}
_ELEMENT_KEYS = {
    "descriptor": "descriptor",
    "organizationType": "type",
    "locale": "locale",
    "localeKind": "locale_kind",
    "country": "country",
}


def read_document(store: Store) -> list[Any]:
    """Return the id, text, date, meta, genre, title and author of the one document in a store."""
    _, *values = next(solutions(store, "document"))
    return list(map(plain, values))


def read_sentences(store: Store) -> list[Sentence]:
    """Return the sentences in order."""
    return [
        Sentence(int(begin.value), int(end.value), section.value, plain(tree), plain(problem))
        for _, begin, end, section, tree, problem in solutions(store, "sentences")
    ]


def read_names(store: Store) -> list[Name]:
    """Return the names in order."""
    return [
        Name(int(begin.value), int(end.value), words.value, kind.value, *map(plain, rest))
        for _, begin, end, words, kind, *rest in solutions(store, "names")
    ]


def read_entities(store: Store) -> list[Entity]:
    """Return the entities in the order of their first mentions."""
    entities: dict[str, Entity] = {}
    for _, node, kind, name, begin, end, words, form in solutions(store, "chains"):
        iri, said = node.value, form.value
        if iri not in entities:
            entities[iri] = Entity(iri, kind.value, plain(name), [])
        mention = Mention(
            int(begin.value), int(end.value), words.value, _PUBLIC_KINDS.get(said, said)
        )
        entities[iri].mentions.append(mention)
    for node, attribute, value in solutions(store, "elements"):
        entity, key = entities[node.value], local_name(attribute.value)
        if key in _ELEMENT_KEYS:
            entity.attributes[_ELEMENT_KEYS[key]] = value.value
        elif key == "nameType":
            entities[node.value] = replace(entity, name_type=value.value)
        else:
            (entity.aliases if key == "alias" else entity.titles).append(value.value)
    return list(entities.values())


def read_templates(store: Store) -> list[Template]:
    """Return the templates in the order in which the body reports them."""
    return read_templates_and_fills(store)[0]


def read_templates_and_fills(store: Store) -> tuple[list[Template], dict[str, Fill]]:
    """Return the templates, and their fills by IRI."""
    templates: dict[str, Template] = {}
    fills: dict[str, Fill] = {}
    for row in solutions(store, "templates"):
        _, node, scenario, status, confidence, mode, summary, source, first, last, old, *rest = row
        fill, slot, words, entity, begin, end, value, currency, own_confidence = rest
        if node.value not in templates:
            templates[node.value] = Template(
                *(node.value, scenario.value, status.value, float(confidence.value), mode.value),
                *(
                    plain(summary),
                    plain(source),
                    first and first.value[:10],
                    last and last.value[:10],
                ),
                historical=old is not None,
            )
        found = fills[fill.value] = Fill(
            *(words.value, entity and entity.value, plain(begin), plain(end), plain(value)),
            *(plain(currency), float(own_confidence.value)),
        )
        templates[node.value].slots.setdefault(local_name(slot.value), []).append(found)
    if templates:
        for node, begin, end, words in solutions(store, "evidence"):
            templates[node.value].evidence.append(Evidence(plain(begin), plain(end), words.value))
        for fill, name, words, entity in solutions(store, "details"):
            detail = Detail(words.value, entity and entity.value)
            fills[fill.value].details[local_name(name.value)] = detail
    return list(templates.values()), fills
