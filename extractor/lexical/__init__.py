"""Layout, tokens, sentences and word forms."""
