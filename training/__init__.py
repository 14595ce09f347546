"""Trains the encoder that lasie ships. Run `python -m training --help`."""
