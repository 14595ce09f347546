"""Marks that interrupt a sentence without being part of it: tickers and trade-mark signs."""

import re

from .tokens import Span

_ASIDE = re.compile(
    r"""
    [®™©℠]
  | <[A-Z0-9]{1,7}(?:\.[A-Za-z]{1,2})?>
  | (?P<bracketed><)[A-Z][^<>@=]{1,80}>
  | \([A-Z][A-Za-z ./-]{1,32}:\s?[A-Z][A-Z0-9.]{0,7}(?:[,;|][^()]{1,60})?\)
    """,
    re.VERBOSE,
)


def without_asides(text: str, tokens: list[Span]) -> tuple[list[Span], dict[int, list[str]]]:
    """Return a paragraph's other tokens, and the words left out, by the kept token before them.

    That token is given by its offset; -1 stands for the start of the paragraph.
    """
    hidden: set[int] = set()
    for match in _ASIDE.finditer(text, tokens[0][0], tokens[-1][1]) if tokens else ():
        begin, end = match.span()
        stands_alone = match[0][0] == "<" and begin == tokens[0][0]
        # Wire copy puts a company's name in angle brackets when it has no ticker.
        hidden.update((begin, end - 1) if match["bracketed"] or stands_alone else range(begin, end))
    if not hidden:
        return tokens, {}
    kept: list[Span] = []
    left_out: dict[int, list[str]] = {}
    for begin, end in tokens:
        if begin in hidden:
            left_out.setdefault(kept[-1][0] if kept else -1, []).append(text[begin:end])
        else:
            kept.append((begin, end))
    return (kept, left_out) if kept else (tokens, {})
