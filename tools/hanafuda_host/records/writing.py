"""Writes a match that was played on the console as a record."""

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any

from hanafuda import games, state
from hanafuda.cards import CARDS, FLOWER_CARDS
from hanafuda.game import MAX_MOVES, Game
from hanafuda.log import FLIPPED, NOTE, Log
from hanafuda.state import (
    AS_GROUP,
    AS_SHAKE,
    ASK,
    CALL,
    CARD_BITS,
    DEALER,
    FLIP,
    FROM_STOCK,
    HIT,
    MATCH_OVER,
    PASS,
    PLAY,
    ROUND_OVER,
    SHAKE,
    SHUFFLE,
    STAKE,
    SUBJECT,
    TARGET,
    TURN,
    YES,
)
from hanafuda_host.records.replay import FORMAT, SEATING_OPTIONS, match_result, round_result

if TYPE_CHECKING:
    from hanafuda.options import Value

Json = dict[str, Any]


def record(
    game_name: str,
    players: list[str],
    options: "Mapping[str, Value]",
    rounds: Iterable[tuple[int, bytes, bytes]],
) -> Json:
    """Each of `rounds` is a whole round: its dealer, its deck as dealt, and every answer given.

    Raises ValueError for a match that the rules, or the format, cannot hold.
    """
    game = games.load(game_name)
    s = bytearray(state.SIZE)
    game.setup(s, len(players), None, dict(options))
    if s[state.PLAYERS] != len(players):
        raise ValueError(f"these rules seat {s[state.PLAYERS]} players, not {len(players)}")
    written = []
    for number, (dealer, deck, moves) in enumerate(rounds, 1):
        try:
            if number == 1 and 0 <= dealer < len(players):
                s[DEALER] = dealer
            elif s[ASK] == ROUND_OVER:
                game.next_round(s)
            if s[ASK] == MATCH_OVER or dealer != s[DEALER]:
                raise ValueError("it does not follow from the round before")
            written.append(_round(game, s, deck, moves))
        except ValueError as error:
            raise ValueError(f"round {number}: {error}") from None
    return {
        "format": FORMAT,
        "game": game_name,
        **_rules(game, game.options_for(None, dict(options))),
        "players": players,
        "rounds": written,
        "result": match_result(s),
    }


def _rules(game: Game, options: "dict[str, Value]") -> Json:
    """Koi-Koi's nearest preset, and the departures from it or from the defaults."""

    def departures(preset: str | None) -> Json:
        usual = game.options_for(preset)
        return {
            name: value
            for name, value in options.items()
            if value != usual[name] and name not in SEATING_OPTIONS
        }

    if game.NAME != "koikoi":
        return {"options": departures(None)}
    preset = min(dict(game.PRESETS), key=lambda name: len(departures(name)))
    return {"preset": preset, "options": departures(preset)}


def _round(game: Game, s: bytearray, deck: bytes, moves: bytes) -> Json:
    written = _deal(game, s, deck)
    turns: list[Json] = []
    events, legal = Log(), bytearray(MAX_MOVES)
    for move in moves:
        if s[ASK] >= ROUND_OVER or move not in legal[: game.legal(s, legal)]:
            raise ValueError(f"move {move} is not legal")
        if s[ASK] == SHAKE and move != PASS:
            written.setdefault("shakes", []).append(move // 4 + 1)
        elif s[ASK] != SHAKE:
            _write_answer(game, s, move, turns)
        while True:
            events.clear()
            game.apply(s, move, events)
            _write_events(game, events, turns)
            if s[ASK] != FLIP:
                break
            move = PASS
    if s[ASK] < ROUND_OVER:
        raise ValueError("its moves stop before it ends")
    return written | {"turns": turns, "result": round_result(s)}


def _deal(game: Game, s: bytearray, deck: bytes) -> Json:
    whole = bytearray(CARDS)
    if sorted(deck) != list(whole[: game.fill_deck(s, whole)]):
        raise ValueError("its deck is not this game's")
    game.deal(s, bytearray(deck), Log())
    if s[ASK] == state.STAY:
        raise ValueError("people sat out, which a record cannot hold")
    if s[ASK] == SHUFFLE:
        raise ValueError("its deal is a misdeal")
    if game.TABLE == "kabu":
        return {"dealer": s[DEALER], "stock": list(deck)}
    cards = iter(deck)
    *hands, field = [[next(cards) for _ in range(size)] for size in game.deal_sizes(s)]
    return {"dealer": s[DEALER], "hands": hands, "field": field, "stock": list(cards)}


def _write_answer(game: Game, s: bytearray, move: int, turns: list[Json]) -> None:
    ask, card = s[ASK], move & CARD_BITS
    only_jokers = bool(turns) and turns[-1].keys() == {"seat", "jokers"}
    if (ask == PLAY and not only_jokers) or ask == HIT or (ask == STAKE and not s[SUBJECT]):
        turns.append({"seat": s[TURN]})
    turn = turns[-1]
    if ask == STAKE:
        turn.setdefault("bets", []).append(move)
    elif ask == HIT:
        turn |= {"column": s[SUBJECT]} if s[TURN] != s[DEALER] else {}
        turn["draw"] = move == YES
    elif ask == TARGET:
        turn["flip_take" if s[FROM_STOCK] else "take"] = move
    elif ask == CALL:
        turn["call"] = "stop" if move != YES else "koikoi" if game.NAME == "koikoi" else "go"
    elif move == PASS:
        turn["pass"] = True
    elif move & AS_GROUP:
        turn["hiki" if game.NAME == "sakura" else "bomb"] = card // 4 + 1
    elif card >= FLOWER_CARDS:
        turn.setdefault("jokers", []).append(card)
    else:
        turn |= {"play": card, "shake": True} if move & AS_SHAKE else {"play": card}


def _write_events(game: Game, events: Log, turns: list[Json]) -> None:
    for at in range(events.count):
        if events.kind[at] == FLIPPED:
            turns[-1]["flip"] = events.what[at]
        elif events.kind[at] == NOTE and game.TERMS[events.what[at]] == "blocked":
            prefix = "flip_" if "flip" in turns[-1] else ""
            turns[-1].pop(prefix + "take", None)  # that aim failed
            turns[-1].setdefault(prefix + "blocked", []).append(events.value[at])
