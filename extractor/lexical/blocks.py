"""Stretches of a text that no sentence crosses, and the marks by which a line opens one."""

import re
from typing import Literal, NamedTuple

Section = Literal["headline", "dateline", "body"]

BULLET = re.compile(r"(?:[*•·▪]|-{1,2}|\d{1,2}\))\s")
OPEN_END = re.compile(r"(?:[,&-]|\b(?:the|an?|of|and|or|to|in|as|by|for|with|its))$")
# The lines of a signature or an address have none of these.
PROSE_WORD = re.compile(r"(?<!\S)(?!of |and |de |for |the )[a-z][a-z'’]*[,;:]?(?!\S)")


class Block(NamedTuple):
    begin: int
    end: int
    section: Section
