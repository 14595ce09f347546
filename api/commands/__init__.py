"""The subcommands. Each module holds one, under the module's own name."""
