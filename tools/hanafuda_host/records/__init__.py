"""Game records: reading them, and playing them through the engine."""
