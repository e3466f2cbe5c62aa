"""Starting, resuming and leaving matches, by the buttons."""

import random

import pytest

from console.player import Player
from hanafuda import ai, games, save, state
from hanafuda_device.actions import MENU, NEXT, NONE, OK
from hanafuda_device.labels import LEVEL_SHIFT
from hanafuda_device.plan import Plan


def dealt(player):
    return bytes(player.console.sitting.match._deck)


@pytest.mark.parametrize("board", ["pico-lcd-1.3", "t-display"])
def test_ok_alone_reaches_a_saved_match_within_eight_presses(tmp_path, board):
    with Player(tmp_path, board, language=None) as player:
        presses = 0
        while player.at not in ("table", "call"):
            player.tap("ok")
            presses += 1
        assert presses <= 8
        picture = player.picture()
        player.restart()
        player.tap("ok")
        assert player.console.game_name == "koikoi"
        assert player.picture() == picture


def test_the_language_chosen_at_the_first_start_is_kept(tmp_path):
    with Player(tmp_path, language=None) as player:
        player.choose("ko")
        player.restart()
        assert player.console.phrases.language == "ko"
        player.tap("back")
        player.choose("settings")
        player.choose("language")
        assert (player.at, player.console.phrases.language) == ("settings", "en")


def test_a_cut_in_the_computer_s_turn_resumes_that_turn_once(tmp_path):
    with Player(tmp_path / "whole", game="koikoi") as player:
        player.tap("ok")
        expected = player.view, dealt(player)
    with Player(tmp_path / "cut", game="koikoi") as player:
        player.press("ok")
        assert player.console.busy
        player.restart()
        player.tap("ok")
        assert (player.view, dealt(player)) == expected


def test_two_cold_starts_deal_differently(tmp_path):
    deals = set()
    for name in "ab":
        with Player(tmp_path / name, seed=None, game="koikoi") as player:
            deals.add(dealt(player))
    assert len(deals) == 2


def test_a_held_or_hurried_ok_never_answers_a_call(tmp_path):
    with Player(tmp_path, game="koikoi") as player:
        while player.at != "call":
            player.tap("ok")
        before = player.view
        pin = player.profile.button_for("ok")[0].pin
        player.circuit.pressed.add(pin)
        player.wait(2000)
        player.circuit.pressed.discard(pin)
        player.tap("ok ok")
        assert (player.at, player.view) == ("call", before)
        offered = player.console.sitting.game.payout(before, before[state.TURN])
        player.tap("next ok")
        player.play_until("sheet")
        assert state.score(player.view, before[state.TURN]) == offered


def test_a_choice_between_two_matches_can_be_put_back(tmp_path):
    with Player(tmp_path, game="koikoi") as player:
        felt = player.console.screen.felt
        for _ in range(felt.hand_count):
            if felt.target_count != 2:
                player.tap("next")
        player.tap("ok")
        assert player.console.screen.felt.choosing
        before = player.view
        player.tap("back")
        assert player.at == "table" and not player.console.screen.felt.choosing
        assert player.view == before


def test_each_game_keeps_its_own_match_and_asks_before_giving_it_up(tmp_path):
    with Player(tmp_path, game="koikoi") as player:
        player.tap("ok")
        koikoi = player.view
        player.sit_down("sakura")
        sakura = player.view
        player.restart()
        player.choose("new")
        player.choose("koikoi")
        player.choose("anew")
        assert player.at == "confirm"
        player.choose("keep")
        player.choose("continue")
        assert player.view == koikoi
        player.restart()
        player.choose("new")
        player.choose("sakura")
        player.choose("continue")
        assert player.view == sakura


def test_house_rules_and_the_table_are_remembered(tmp_path):
    with Player(tmp_path) as player:
        player.tap("ok ok")
        for row in ("preset", 1, "house", "month_yaku"):
            player.choose(row)
        player.tap("back back")
        player.restart()
        player.choose("new")
        player.tap("ok ok")
        sitting = player.console.sitting
        options = {option.name: option.read(player.view) for option in sitting.game.OPTIONS}
        assert options == sitting.game.options_for("standard", {"month_yaku": True})
        assert sorted(person >> LEVEL_SHIFT for person in sitting.match.people) == [0, ai.HARD]


def test_a_shared_console_shows_a_hand_only_after_its_cover(tmp_path):
    with Player(tmp_path) as player:
        player.sit_down("gostop", (0, 0, 0), rounds=1)
        sitting = player.console.sitting
        covers = 0
        while player.at != "sheet":
            if player.at == "cover":
                covers += 1
                assert sitting.viewer == state.SPECTATOR
            elif player.at in ("table", "call"):
                assert sitting.viewer == sitting.match.turn
            player.tap("next ok" if player.at == "call" else "ok")
        assert covers >= 6
        assert sitting.viewer == state.SPECTATOR


def test_a_hand_can_be_rearranged_and_sorted_again(tmp_path):
    with Player(tmp_path, game="koikoi") as player:

        def hand():
            felt = player.console.screen.felt
            return list(felt.hand[: felt.hand_count])

        first, second, *rest = hand()
        player.tap("back")
        player.choose("settings")
        player.choose("auto_sort")
        player.tap("back")
        player.choose("arrange")
        player.tap("ok next ok back")
        assert hand() == [second, first, *rest]
        player.tap("back")
        player.choose("arrange")
        player.tap("prev ok back")
        assert hand() == [first, second, *rest]


def test_hard_thinking_in_the_canvas_s_memory_leaves_the_picture_right(tmp_path):
    with Player(tmp_path) as player:
        player.sit_down("koikoi", (0, ai.HARD))
        for _ in range(3):
            player.press("ok")
            player.settle()
            patched = player.picture()
            player.console.canvas.invalidate()
            player.console.screen.outdate()
            player.console.screen.changed = True
            player.wait(600)
            assert player.picture() == patched


@pytest.mark.parametrize(
    ("game", "board", "levels"),
    [
        ("koikoi", "display-pack-2.0", (0, ai.HARD)),
        ("gostop", "pico-lcd-1.14", (0, 0, ai.HARD)),
        ("oicho-kabu", "pico-sh1106", (0, ai.EASY, ai.EASY)),
        ("oicho-kabu", "pico-lcd-1.3", (0, ai.EASY, ai.EASY)),
    ],
)
def test_a_press_between_the_parts_of_a_picture_leaves_it_right(game, board, levels, tmp_path):
    chance, interrupted = random.Random(1), 0
    with Player(tmp_path, board) as player:
        player.sit_down(game, levels)
        console = player.console
        real_poll = console.hardware.poll

        def poll():
            nonlocal interrupted
            action = real_poll()
            if action != NONE or not console._is_listing or chance.randrange(25):
                return action
            interrupted += 1
            return chance.choice((OK, NEXT, NEXT, MENU))

        console.hardware.poll = poll
        for _ in range(1000):
            player.press("back" if player.at == "pause" else chance.choice(("ok", "next")))
            player.settle()
            patched = player.picture()
            console.canvas.invalidate()
            console.screen.outdate()
            console.screen.draw()
            console.canvas.flush()
            assert player.picture() == patched and not console.crash_log
            if interrupted >= 25:
                return
        pytest.fail("the picture was seldom listed in parts")


def test_normal_stands_in_with_a_notice_where_hard_has_no_room(tmp_path, monkeypatch):
    with Player(tmp_path) as player:
        monkeypatch.setattr("gc.mem_free", lambda: 20_000)
        player.sit_down("koikoi", (0, ai.HARD), rounds=1)
        assert player.at == "notice"
        player.play_until("result")


def test_a_game_s_table_is_remembered_through_other_matches_and_settings(tmp_path):
    with Player(tmp_path) as player:
        settings = player.console.settings
        plan = Plan(games.load("sakura"))
        plan.levels = [0, ai.EASY, ai.HARD]
        plan.remember(settings)
        player.console.save_settings()
        player.sit_down("koikoi")
        assert "tables" not in settings.values
        settings.change("pace", 2)
        player.console.save_settings()
        assert settings.tables()["sakura"]["levels"] == plan.levels
        player.restart()
        assert player.console.settings.tables()["sakura"]["levels"] == plan.levels


def run_out_of_memory(action):
    raise MemoryError


def test_hard_makes_way_when_a_menu_runs_out_of_memory(tmp_path):
    with Player(tmp_path) as player:
        player.sit_down("koikoi", (0, ai.HARD), rounds=1)
        player.tap("menu")
        player.console.screen.act = run_out_of_memory
        player.tap("next")
        assert player.at == "pause" and not player.console.sitting.loaded(ai.HARD)
        player.tap("back")
        assert player.console.sitting.loaded(ai.HARD)
        player.play_until("result")


def test_a_crash_is_shown_and_logged_with_the_deal_and_the_match_survives(tmp_path):
    with Player(tmp_path, game="koikoi") as player:
        before, deal = player.view, list(dealt(player)[:48])
        player.console.screen.act = lambda action: 1 // 0
        player.press("next")
        player.settle()
        assert player.at == "crash"
        log = (tmp_path / "crash.log").read_text()
        assert "ZeroDivisionError" in log and str(deal) in log
        snapshot = bytearray.fromhex(log.rpartition("save: ")[2])
        assert save.unpack(snapshot).game.NAME == "koikoi"
        player.console.crash_log = None
        player.tap("ok ok")
        assert player.view == before
