"""MUC-6's scenario template."""

from ._layouts import layout

FORMAT = layout("muc-st")
