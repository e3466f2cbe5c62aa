"""One-colour marks and pictures. The packer looks each name up in the layout's icon set."""

from hanafuda.compat import const

# In the order of the kinds of card.
BRIGHT = const(0)
ANIMAL = const(1)
RIBBON = const(2)
CHAFF = const(3)

PLUS = const(4)
ALERT = const(5)
STOCK = const(6)
DEALER = const(7)
BATTERY = const(8)
LEFT = const(9)
RIGHT = const(10)
UP = const(11)
DOWN = const(12)
BLOSSOM = const(13)
HEART = const(14)
NAME = const(15)
GRASS = const(16)
CROSS = const(17)  # a larger PLUS
LOCK = const(18)
CHECK = const(19)

# Runs. The packer looks for "players", "players1", "players2" and so on.
PLAYERS = const(20)  # nine; the last is the stag beetle
MOTIFS = const(29)  # by design: blossom, firefly, maple leaf, snowflake
SPECKS = const(33)  # the same, smaller: petal, wave, leaf, snow
PLANTS = const(37)  # by month, then the joker; on a mono screen only
COUNT = const(50)
