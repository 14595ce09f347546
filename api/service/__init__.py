"""The HTTP service: REST, the SPARQL endpoint and the web page."""
