"""MUC-4's 25-slot template."""

from ._layouts import layout

FORMAT = layout("muc4")
