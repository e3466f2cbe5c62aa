"""What only the emulated Pico can tell: its heap figures, and its assembly. And the baseline."""

import random

import pytest

from bench import emulated
from bench.scripts import blocks, plain_koikoi
from hanafuda import ai, games
from hanafuda.match import Match
from hanafuda.state import CALL, ROUND_OVER, SHUFFLE, score
from support import needs_pico

on_pico = pytest.mark.xdist_group("bench")


@needs_pico
@on_pico
def test_the_assembly_paints_what_the_viper_does():
    with emulated.prompt({}, "blocks") as call:
        assert call("blocks") == blocks.checksums()


@needs_pico
@on_pico
def test_the_engine_s_heap():
    with emulated.prompt({}, "engine_heap") as call:
        found = {game: call("engine_heap", game) for game in games.NAMES}
    for game, size in found.items():
        # The target is 32 KB. Go-Stop and Matgo miss it, and are held to today's figure.
        assert size <= (36 if game in ("gostop", "matgo") else 32) * 1024, found


@needs_pico
@on_pico
def test_the_console_s_heap_misses_its_target_by_no_more_than_today():
    """The target is 144 KB. Go-Stop against Hard in Korean is the largest case."""
    assert max(emulated.console_heap("gostop", ai.HARD, "ko").values()) <= 220 * 1024


def test_the_plain_baseline_plays_by_the_engine_s_rules():
    chance, compared = random.Random(1), 0
    for _ in range(300):
        deck = chance.sample(plain_koikoi.DECK, 48)
        match = Match(games.load("koikoi"), 2)
        match.seat([0, 1])
        match.deal(bytes(card.number for card in deck))

        def choose(answers, match=match):
            while match.advance():
                pass
            answer = chance.choice(answers)
            match.play(int(answer) if match.ask == CALL else answer.number)
            return answer

        plain = plain_koikoi.Round(deck, choose)
        assert plain.is_misdeal() == (match.ask == SHUFFLE)
        if not plain.is_misdeal():
            winner, points = plain.play() or (0, 0)
            while match.advance():
                pass
            assert match.ask == ROUND_OVER and score(match._state, winner) == points
            compared += points > 0
    assert compared > 200
