"""Finds a board, puts the console on it, and moves saves off and on."""
