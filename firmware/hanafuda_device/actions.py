"""What a button can mean. Screens see these, never a pin or a hold."""

from hanafuda.compat import const

NONE = const(0)
PREV = const(1)
NEXT = const(2)
OK = const(3)
PAGES = const(4)  # doubles as BACK on a board without that button
MENU = const(5)

# Only on boards with a d-pad; nothing depends on them.
BACK = const(6)
UP = const(7)
DOWN = const(8)
RULES = const(9)
