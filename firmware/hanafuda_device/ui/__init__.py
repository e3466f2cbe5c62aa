"""Drawing: a display list, the kernels that paint it, text and cards."""
