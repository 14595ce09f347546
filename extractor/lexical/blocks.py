"""Stretches of a text that no sentence crosses, and the marks by which a line opens one."""

import re
from typing import Literal, NamedTuple

Section = Literal["headline", "dateline", "body"]

BULLET = re.compile(r"(?:[*•·▪]|-{1,2}|\d{1,2}\))\s")
OPEN_END = re.compile(r"(?:[,&-]|\b(?:the|an?|of|and|or|to|in|as|by|for|with|its))$")


class Block(NamedTuple):
    begin: int
    end: int
    section: Section
