"""The first pass: gazetteers, name grammars and the values of dates and sums."""
