"""The SPARQL queries through which every result leaves the graph."""
