"""The console: everything that runs on a board besides the engine."""
