"""Learns the weights of the coreference score. Run `python -m training.coreference --help`."""
