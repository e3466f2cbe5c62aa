"""What the console does when a screen finds no room."""

import pytest

from console.player import Player
from hanafuda import ai
from hanafuda_device import screens


@pytest.fixture
def no_room_for(monkeypatch):
    """The next attempt at that screen fails."""
    real_load, refused = screens.load, []

    def load(name):
        if name in refused:
            refused.remove(name)
            raise MemoryError
        return real_load(name)

    monkeypatch.setattr(screens, "load", load)
    return refused.append


def test_hard_leaves_for_a_page_and_returns(no_room_for, tmp_path):
    with Player(tmp_path) as player:
        player.sit_down("mushi", [0, ai.HARD])
        no_room_for("pages")
        player.tap("pages")
        assert player.at == "pages" and not player.console.sitting.loaded(ai.HARD)
        player.tap("back")
        assert player.at == "table" and player.console.sitting.loaded(ai.HARD)


def test_normal_stands_in_if_the_table_has_no_room_beside_hard(no_room_for, tmp_path):
    with Player(tmp_path) as player:
        no_room_for("table")
        player.sit_down("mushi", [0, ai.HARD])
        assert player.at == "notice" and not player.console.sitting.loaded(ai.HARD)
        player.play_until("sheet")


def test_the_screens_beneath_give_way_and_are_made_anew(no_room_for, tmp_path):
    with Player(tmp_path) as player:
        player.choose("play")
        no_room_for("setup")
        player.choose("mushi")
        assert player.at == "setup"
        player.tap("back")
        assert player.at == "games"
