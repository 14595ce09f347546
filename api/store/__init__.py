"""The durable store: a SQLite catalogue that holds the truth, and a graph index made from it."""
