"""The rules engine: no pins, pixels, words, files or clocks."""
