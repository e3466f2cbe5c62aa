"""Opponents on the host: the bot protocol, baselines, and duplicate matches between them."""
