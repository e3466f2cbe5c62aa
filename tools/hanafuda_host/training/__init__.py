"""Trains Hard's value nets by self-play: `python -m hanafuda_host.training`."""
