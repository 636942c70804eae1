"""The subcommands of `xecc`. Each module adds its own to the parser. Private."""
