"""What the speaker can play."""

from hanafuda.compat import const

SLAP = const(0)
YAKU = const(1)
WIN = const(2)
LOSE = const(3)

# Hertz and milliseconds by turns; 0 Hz is a rest. The jingles keep to the yo and in scales.
TUNES = (
    (1400, 8, 420, 12, 180, 16),
    (1175, 70, 1568, 70, 1760, 140),
    (784, 110, 880, 110, 1175, 110, 1319, 110, 1568, 160, 0, 40, 1319, 90, 1568, 320),
    (880, 150, 698, 150, 659, 150, 0, 30, 466, 150, 440, 340),
)
