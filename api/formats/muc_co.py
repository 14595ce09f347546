"""MUC-6's coreference markup: the source with COREF tags added, and nothing else changed."""

from lasie.queries.records import Mention

from ..result import Result
from . import Format


def _minimal(mention: Mention, names: dict[int, tuple[int, str]]) -> str:
    """Return the MIN attribute of a phrase that opens with its name and then runs on."""
    end, name = names.get(mention.begin, (mention.end, ""))
    if mention.kind != "name" or end >= mention.end or '"' in name:
        return ""
    return f' MIN="{" ".join(name.split())}"'


def _render(result: Result) -> str:
    chains = {
        (mention.begin, mention.end): (entity.iri, mention)
        for entity in reversed(result.entities)
        if len(entity.mentions) > 1
        for mention in entity.mentions
    }
    names = {name.begin: (name.end, name.text) for name in result.names}
    original = result.original
    source = original.source if original else result.text
    parts: list[str] = []
    written = 0
    latest: dict[str, int] = {}
    open_ends: list[int] = []

    def advance(to: int) -> None:
        nonlocal written
        while open_ends and open_ends[-1] <= to:
            parts.append(source[written : open_ends[-1]] + "</COREF>")
            written = open_ends.pop()
        parts.append(source[written:to])
        written = to

    for number, span in enumerate(sorted(chains, key=lambda span: (span[0], -span[1])), 1):
        chain, mention = chains[span]
        begin, end = original.locate(*span) if original else span
        advance(begin)
        link = f' TYPE="IDENT" REF="{latest[chain]}"' if chain in latest else ""
        parts.append(f'<COREF ID="{number}"{link}{_minimal(mention, names)}>')
        open_ends.append(min([end, *open_ends[-1:]]))  # tags must nest
        latest[chain] = number
    advance(len(source))
    return "".join(parts)


FORMAT = Format(_render, between="\n")
