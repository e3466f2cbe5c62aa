"""Card art: our own deck, and the converter that turns other pictures into deck files."""
