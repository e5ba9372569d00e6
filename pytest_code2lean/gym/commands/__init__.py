"""The subcommands of `code2lean gym`. Each is a module with a docstring, `configure` and `run`."""
