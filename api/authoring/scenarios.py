"""Look scenarios up by name."""

from lasie.ontology.graph import IRI
from lasie.ontology.vocabulary import LASIE
from lasie.reasoner.schema import Schemas
from lasie.reasoner.world import World


def scenario_classes(world: World) -> dict[str, IRI]:
    """Return the most general class of each scenario."""
    kinds = sorted(world.graph.having(LASIE.scenario), key=lambda k: -len(world.ancestors(k)))
    return {name: kind for kind in kinds for name in world.graph.texts(kind, LASIE.scenario)}


def scenario_slots(world: World) -> dict[str, list[str]]:
    """Return the slots that each scenario's templates can have."""
    schemas = Schemas(world)
    slots: dict[str, dict[str, None]] = {}
    for schema in map(schemas.of, world.classes):
        for scenario in schema.scenarios:
            shown = (name for name, slot in schema.slots.items() if not slot.hidden)
            slots.setdefault(scenario, {}).update(dict.fromkeys(shown))
    return {scenario: list(names) for scenario, names in slots.items()}
