"""Gather the rows of the shipped queries into records."""

from pyoxigraph import Store

from lasie.ontology.graph import local_name

from .library import plain, solutions
from .records import Entity, Evidence, Fill, Mention, Name, Sentence, Template

# A noun in front of another is listed only when it fills a slot, and then as any other noun.
_PUBLIC_KINDS = {"modifier": "nominal"}


def read_document(store: Store) -> tuple[str, str, str | None, str | None]:
    """Return the id, text, date and meta of the one document in a store."""
    _, identifier, text, date, meta = next(solutions(store, "document"))
    return identifier.value, text.value, plain(date), plain(meta)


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
    return list(entities.values())


def read_templates(store: Store) -> list[Template]:
    """Return the templates in the order in which the body reports them."""
    templates: dict[str, Template] = {}
    for _, node, scenario, status, summary, slot, words, entity, *rest in solutions(
        store, "templates"
    ):
        if node.value not in templates:
            templates[node.value] = Template(
                node.value, scenario.value, status.value, [], {}, plain(summary)
            )
        fill = Fill(words.value, entity and entity.value, *map(plain, rest))
        templates[node.value].slots.setdefault(local_name(slot.value), []).append(fill)
    for node, begin, end, words in solutions(store, "evidence") if templates else ():
        templates[node.value].evidence.append(Evidence(plain(begin), plain(end), words.value))
    return list(templates.values())
