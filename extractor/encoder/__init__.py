"""The neural scorer of tags, names and phrases."""
