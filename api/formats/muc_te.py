"""MUC-6's template elements: each person and organisation."""

from ._layouts import layout

FORMAT = layout("muc-te")
