"""The core world model, the shipped packs, and the RDF that every stage shares."""
