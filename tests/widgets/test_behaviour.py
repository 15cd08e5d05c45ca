import html
import re
from datetime import UTC, datetime

import pytest

from mazelab import Maze, Rule, bfs, examples
from mazelab.widgets import Explosion, Game, Pruning, Race, RuleLab
from tests.widgets.driving import send, shown

ARROWS = {"U": "arrowup", "R": "arrowright", "D": "arrowdown", "L": "arrowleft"}


def test_the_game_is_won_by_keys_and_then_stands_still():
    game = Game(examples.tiny)
    for move in (*bfs(examples.tiny).moves, "L"):
        send(game.canvas, "key", key=ARROWS[move])
    assert "goal in 9 moves" in game.status.value
    assert shown(game.canvas, "particle") == {(2, 3)}


def test_being_caught_undoing_and_restarting():
    game = Game(examples.first)
    game.pad["U"].click()
    assert "off the board" in game.status.value
    for move in "RRRD":
        game.pad[move].click()
    assert "Caught! Cell (0, 3)" in game.status.value
    assert shown(game.canvas, "marked") <= shown(game.canvas)
    game.buttons["Undo"].click()
    assert shown(game.canvas, "particle") == {(0, 2)}
    game.buttons["Undo"].click()
    assert game.moves == ["R"]
    game.buttons["Restart"].click()
    assert shown(game.canvas, "particle") == {(0, 0)}


def test_the_preview_comes_true_and_the_hint_leads_on():
    game = Game(examples.first)
    game.preview.value = True
    game.buttons["Hint"].click()
    promised, hinted = shown(game.canvas, "next"), shown(game.canvas, "hint")
    assert "23 moves away" in game.status.value
    game.pad["R" if hinted == {(0, 1)} else "D"].click()
    assert (shown(game.canvas), shown(game.canvas, "particle")) == (promised, hinted)


def test_the_three_rule_controls_agree():
    lab = RuleLab(examples.first)
    lab.picker.sliders["born"].value = (3, 4)
    lab.picker.switches["born"][7].value = True
    assert lab.maze.rule == Rule.parse("B347/S456")
    assert lab.picker.preset.label == "Your own"
    lab.picker.preset.value = "B23/S456"
    assert lab.picker.sliders["born"].value == (2, 3)
    assert "23 moves" in lab.status.value
    assert shown(lab.player.canvas, "particle", frame=23) == {(6, 7)}
    lab.diagonal.value = True
    assert "12 moves" in lab.status.value


@pytest.mark.parametrize(
    ("rule", "words"),
    [
        ("B012345678/S012345678", "No route.*fills"),
        ("B/S", "Solved.*empties"),
        ("B/S012345678", "freezes"),
    ],
)
def test_rules_that_fill_empty_or_freeze_get_plain_words(rule, words):
    assert re.search(words, RuleLab(examples.rings.replace(rule=rule)).status.value)


def test_a_drag_paints_a_whole_stroke_and_a_second_one_erases_it():
    lab = RuleLab(Maze([[0] * 6] * 4, "B/S012345678"))
    for expected, words in [({(row, 2) for row in range(4)}, "No route"), (set(), "8 moves")]:
        send(lab.player.canvas, "press", cell=[0, 2])
        send(lab.player.canvas, "drag", cell=[3, 2])
        send(lab.player.canvas, "release")
        assert shown(lab.player.canvas) == expected
        assert words in lab.status.value


def test_placing_the_ends():
    lab = RuleLab(examples.first)
    for tool, cell in [("place the start", [6, 0]), ("place the goal", [0, 7])]:
        lab.tool.value = tool
        send(lab.player.canvas, "press", cell=cell)
    lab.moving.value = True
    assert (lab.maze.start, lab.maze.goal[0]) == (((6, 0),), (0, 7))
    assert len(set(lab.maze.goal)) == 5
    assert examples.first.start == ((0, 0),)


def upload(lab, data):
    details = {
        "name": "maze.txt",
        "type": "",
        "size": len(data),
        "last_modified": datetime.now(UTC),
    }
    lab.upload.value = [{**details, "content": memoryview(data)}]


def test_uploading_a_good_file_and_then_a_bad_one():
    lab = RuleLab(examples.first)
    upload(lab, "My <maze>\r\n3;0;1\r\n0;0;4\r\n".encode("utf-16"))
    assert lab.maze.shape == (lab.rows.value, lab.columns.value) == (2, 3)
    assert "My &lt;maze&gt;" in lab.status.value
    upload(lab, b"3 0 0\n0 2 4\n")
    assert "line 2" in lab.error.value.lower()
    assert lab.maze.board(0)[0, 2]


def test_a_saved_maze_loads_whole_with_the_code_shown():
    lab = RuleLab(examples.first.replace(start=(2, 0), lives=3))
    lab.moving.value = True
    lab.save_maze_button.click()
    names = {}
    exec(html.unescape(re.search("<pre.*?>(.*)</pre>", lab.saved.value, re.S)[1]), names)
    assert (names["maze"].goal, repr(names["maze"])) == (lab.maze.goal, repr(lab.maze))
    assert (names["maze"].board(5) == lab.maze.board(5)).all()


def test_the_depth_slider_moves_the_board_the_tree_and_the_plot():
    widget = Explosion(examples.first)
    pictures = widget.tree.value, widget.chart.value
    widget.depth.value = 6
    assert "Surviving paths: 166" in widget.status.value
    assert len(shown(widget.canvas, "reached")) == 10
    assert widget.tree.value not in pictures
    assert widget.chart.value not in pictures


@pytest.mark.parametrize("maze", [examples.detour, examples.trap])
def test_jumping_to_the_loss_survives_a_change_of_pace(maze):
    widget = Pruning(maze)
    widget.jump.click()
    widget.pace.label = "stage by stage"
    assert (
        "drops the last shortest route"
        in widget.player.canvas.film["frames"][widget.player.position]["text"]
    )
    assert Pruning(examples.first).jump.disabled


def test_dead_ends_are_edited_by_click_or_by_typing():
    race = Race()
    race.deadends.value = "01, 10"
    send(race.player.canvas, "press", cell=[0, 9])
    send(race.player.canvas, "press", cell=[0, 1])
    assert race.lock.deadends == {"09", "10"}
    race.deadends.value = "123"
    assert "same length" in race.error.value
    assert race.lock.deadends == {"09", "10"}
    race.target.value = "555"
    assert (race.error.value, race.lock.start) == ("", "000")
