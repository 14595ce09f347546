"""Decides which mentions denote one thing."""
