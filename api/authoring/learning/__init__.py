"""Propose frames, ranges and words from a corpus, as a pack to review."""
