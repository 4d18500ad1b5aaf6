"""The `cabinet` command: one module a subcommand."""
