"""The web page, and the view of a document that it shares with `--format html`."""
