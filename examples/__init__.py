"""Invented articles to try lasie on."""
