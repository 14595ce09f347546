"""Says what each sentence literally states, as RDF tied to its characters."""
