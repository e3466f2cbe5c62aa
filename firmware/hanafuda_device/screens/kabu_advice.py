"""What can be said of an Oicho-Kabu hand, from the viewer's own view."""

from hanafuda.compat import const
from hanafuda.games import kabu
from hanafuda.games.kabu import ANY_ORDER, BANK, DECK_SIZE, KUPPIN, SHIPPIN, SPECIALS
from hanafuda.state import PLACE, UNSEEN

MUST_DRAW_BELOW = const(4)
CANNOT_DRAW_ABOVE = const(6)
NOT_SPECIAL = const(-1)


def special(s: bytearray, hand: int) -> int:
    """SHIPPIN, KUPPIN or NOT_SPECIAL, for two cards that the viewer sees."""
    if hand != BANK or not s[SPECIALS]:
        return NOT_SPECIAL
    first = (kabu.card_at(s, hand, 0) >> 2) + 1
    second = (kabu.card_at(s, hand, 1) >> 2) + 1
    if s[ANY_ORDER] and first == 1:
        first, second = second, first
    if second != 1:
        return NOT_SPECIAL
    return SHIPPIN if first == 4 else KUPPIN if first == 9 else NOT_SPECIAL


def unseen(s: bytearray) -> int:
    count = 0
    for card in range(DECK_SIZE):
        count += s[PLACE + card] == UNSEEN
    return count


def improving(s: bytearray, hand: int) -> int:
    """How many unseen cards would raise a two-card hand, or make it three of a month."""
    if special(s, hand) != NOT_SPECIAL:
        return 0
    worth = kabu.value(s, hand)
    month = kabu.card_at(s, hand, 0) >> 2
    is_pair = s[SPECIALS] and kabu.card_at(s, hand, 1) >> 2 == month
    count = 0
    for card in range(DECK_SIZE):
        if s[PLACE + card] == UNSEEN:
            count += bool(
                (worth + (card >> 2) + 1) % 10 > worth or (is_pair and card >> 2 == month)
            )
    return count
