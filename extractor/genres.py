"""The kinds of text that lasie tells apart."""

GENRES = ("news",)
