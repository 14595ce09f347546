"""The second pass: a chart parser over the encoder's phrases."""
