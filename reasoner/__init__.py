"""Places the extractor's statements in the ontology and works out what follows."""
