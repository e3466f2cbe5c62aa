"""Koi-Koi by the `clubhouse` preset, written plainly with lists and objects: a baseline."""

BRIGHTS = (0, 8, 28, 40, 44)
ANIMALS = (4, 12, 16, 20, 24, 29, 32, 36, 41)
RIBBONS = (1, 5, 9, 13, 17, 21, 25, 33, 37, 42)
CURTAIN, MOON, CUP, RAIN_MAN = 8, 28, 32, 40


class Card:
    def __init__(self, number):
        self.number = number
        self.month = number // 4
        kinds = (("bright", BRIGHTS), ("animal", ANIMALS), ("ribbon", RIBBONS))
        self.kind = next((kind for kind, cards in kinds if number in cards), "chaff")


DECK = [Card(number) for number in range(48)]


def month_counts(cards):
    counts = {}
    for card in cards:
        counts[card.month] = counts.get(card.month, 0) + 1
    return list(counts.values())


class Player:
    def __init__(self, hand):
        self.hand = hand
        self.pile = []
        self.has_called = False
        self.base_at_call = 0

    def is_lucky(self):
        counts = month_counts(self.hand)
        return 4 in counts or counts.count(2) == 4

    def count(self, kind):
        return len([card for card in self.pile if card.kind == kind])

    def base(self):
        held = {card.number for card in self.pile}
        brights, animals, ribbons = self.count("bright"), self.count("animal"), self.count("ribbon")
        points = 0
        if brights == 5:
            points += 10
        elif brights == 4:
            points += 7 if RAIN_MAN in held else 8
        elif brights == 3 and RAIN_MAN not in held:
            points += 5
        if {20, 24, 36} <= held:
            points += 2 + animals
        poetry, blue = {1, 5, 9} <= held, {21, 33, 37} <= held
        if poetry or blue:
            points += ribbons + (4 if poetry and blue else 2)
        if CUP in held:
            points += 5 * (CURTAIN in held) + 5 * (MOON in held)
        chaff = self.count("chaff") + (CUP in held)
        return points + max(0, animals - 4) + max(0, ribbons - 4) + max(0, chaff - 9)


class Round:
    """`choose` picks from a list of cards, or from whether to play on."""

    def __init__(self, deck, choose):
        self.players = [Player(deck[:8]), Player(deck[8:16])]
        self.field = deck[16:24]
        self.stock = deck[24:]
        self.choose = choose

    def is_misdeal(self):
        return 4 in month_counts(self.field)

    def land(self, card, player):
        matches = [other for other in self.field if other.month == card.month]
        if len(matches) == 2:
            matches = [self.choose(matches)]
        for other in matches:
            self.field.remove(other)
        if matches:
            player.pile += [card] + matches
        else:
            self.field.append(card)

    def win(self, seat):
        base = self.players[seat].base()
        return seat, base * (2 if base >= 7 else 1) * (1 + self.players[1 - seat].has_called)

    def play(self):
        """The winner and the points, or None. Seat 0 deals."""
        lucky = [seat for seat in (0, 1) if self.players[seat].is_lucky()]
        if lucky:
            return (lucky[0], 6) if len(lucky) == 1 else None
        caller = None
        for turn in range(16):
            seat = turn % 2
            player = self.players[seat]
            card = self.choose(player.hand)
            player.hand.remove(card)
            self.land(card, player)
            self.land(self.stock.pop(0), player)
            base = player.base()
            if base > player.base_at_call:
                if player.has_called or not player.hand or not self.choose([False, True]):
                    return self.win(seat)
                player.has_called, player.base_at_call, caller = True, base, seat
        return None if caller is None else self.win(caller)
