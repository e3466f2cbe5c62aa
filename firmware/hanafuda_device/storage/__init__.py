"""What the console keeps in flash. docs/formats.md describes every file."""
