"""The pipeline, its results, their formats and the command line."""
