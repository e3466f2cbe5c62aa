"""One module per subcommand, each with `EXAMPLE`, `configure(parser)` and `run(args)`."""
