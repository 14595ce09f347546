"""Marks that interrupt a sentence without being part of it: tickers, signs and fillers."""

import re
from itertools import groupby

from .tokens import Span

FILLERS = frozenset({"er", "erm", "um", "umm", "uh", "uhm", "ehm", "hmm"})

_ASIDE = re.compile(
    r"""
    [®™©℠]
  | <[A-Z0-9]{1,7}(?:\.[A-Za-z]{1,2})?>
  | (?P<bracketed><)[A-Z][^<>@=]{1,80}>
  | \([A-Z][A-Za-z ./-]{1,32}:\s?[A-Z][A-Z0-9.]{0,7}(?:[,;|][^()]{1,60})?\)
    """,
    re.VERBOSE,
)


def without_asides(
    text: str, tokens: list[Span], *, spoken: bool = False
) -> tuple[list[Span], dict[int, list[str]]]:
    """Return a paragraph's other tokens, and the words left out, by the kept token before them.

    That token is given by its offset; -1 stands for the start of the paragraph.
    """
    hidden = _hesitations(text, tokens) if spoken else set()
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


def _hesitations(text: str, tokens: list[Span]) -> set[int]:
    """Return the offsets of the fillers inside a phrase, and of the commas that set them off."""
    words = [text[begin:end] for begin, end in tokens]
    hidden: set[int] = set()
    for index, word in enumerate(words[1:-1], 1):
        if word.lower() in FILLERS and words[index - 1] not in ".?!":
            both = words[index - 1] == words[index + 1] == ","
            hidden.update(begin for begin, _ in tokens[index - both : index + both + 1])
    return hidden


def with_letters_joined(text: str, tokens: list[Span]) -> list[Span]:
    """Make one token of letters that a speaker spells out: "B B C"."""
    joined: list[Span] = []
    for is_letter, group in groupby(tokens, lambda t: t[1] - t[0] == 1 and text[t[0]].isalpha()):
        run = list(group)
        letters = "".join(text[begin] for begin, _ in run)
        # "a" and "I" are words, unless the rest shows that they are spelt: "a B B C film".
        if is_letter and len(run) > 2 and letters[0] == "a" and letters[1:].isupper():
            joined.append(run.pop(0))
            letters = letters[1:]
        one_case = letters.isupper() or letters.islower()
        if is_letter and one_case and len(run) > 1 and letters.lower().strip("ai"):
            run = [(run[0][0], run[-1][1])]
        joined += run
    return joined
