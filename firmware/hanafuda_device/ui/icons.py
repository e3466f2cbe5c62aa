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
