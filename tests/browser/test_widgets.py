"""The widgets in real JupyterLab, used with a mouse and a keyboard."""

from mazelab import bfs, examples

ARROWS = {"U": "ArrowUp", "R": "ArrowRight", "D": "ArrowDown", "L": "ArrowLeft"}
PIXEL = """(canvas, [x, y]) => {
    const box = canvas.getBoundingClientRect();
    return [...canvas.getContext("2d").getImageData(x - box.left, y - box.top, 1, 1).data];
}"""


def test_winning_the_game_by_keyboard(lab):
    game = lab.run("widgets.Game(examples.first)")
    game.get_by_text("Preview the next generation").click()  # which hands the keys to the board
    game.locator(".mazelab-canvas:focus").wait_for()
    for key in ["d", "d", *(ARROWS[move] for move in bfs(examples.first).moves)]:
        lab.page.keyboard.press(key)  # "d d" would delete the cell, if JupyterLab heard it
    lab.see(game, "You reached the goal in 23 moves!")


def test_moving_a_slider_solves_again_and_plays(lab):
    widget = lab.run("widgets.RuleLab(examples.first)")
    lab.see(widget, "23 moves")
    lab.slider(widget, "Lives").press("ArrowRight")
    lab.see(widget, "13 moves")
    lab.see(widget, "Generation 13")
    lab.slider(widget, "Born").press("ArrowLeft")
    lab.see(widget, "B123/S456.")


def test_painting_a_wall(lab):
    widget = lab.run("widgets.RuleLab(Maze([[0] * 6] * 4, 'B/S012345678'))")
    canvas = widget.locator("canvas").first
    top, bottom = (lab.cell_point(canvas, (row, 2), (4, 6)) for row in (0, 3))
    lab.page.mouse.move(*top)
    lab.page.mouse.down()
    lab.page.mouse.move(*bottom)
    lab.page.mouse.up()
    lab.see(widget, "No route")
    red, green, blue, _ = canvas.evaluate(PIXEL, lab.cell_point(canvas, (2, 2), (4, 6)))
    assert green > max(red, blue) + 20


def test_uploading_a_maze(lab, tmp_path):
    widget = lab.run("widgets.RuleLab(examples.first)")
    examples.detour.save(tmp_path / "detour.txt")
    with lab.page.expect_file_chooser() as chooser:
        widget.get_by_role("button", name="Upload maze").click()
    chooser.value.set_files(tmp_path / "detour.txt")
    lab.see(widget, "17 moves")


def test_playing_the_pruning_animation(lab):
    widget = lab.run("widgets.Pruning(examples.detour)")
    widget.locator("select").nth(1).select_option("fast")
    widget.get_by_role("button", name="Play / pause").click()
    lab.see(widget, "Pruning finds a route of 21 moves; the shortest has 17.")
    widget.get_by_role("button", name="Jump to the loss").click()
    lab.see(widget, "This drops the last shortest route!")


def test_saving_and_downloading_a_figure(lab):
    widget = lab.run("widgets.Explosion(examples.first)")
    lab.slider(widget, "Depth").press("ArrowRight")
    lab.see(widget, "Surviving paths: 17")
    widget.get_by_role("button", name="Save figure").click()
    lab.see(widget, "plots.explosion(maze, depth=3)")
    with lab.page.expect_download() as download:
        widget.get_by_role("link", name="Download").click()
    assert download.value.path().read_bytes() == (lab.folder / "exports/explosion.png").read_bytes()


def test_editing_dead_ends_and_seeing_an_error(lab):
    widget = lab.run("widgets.Race(Lock('02'))")
    lab.page.mouse.click(*lab.cell_point(widget.locator("canvas").first, (0, 1), (10, 10)))
    lab.see(widget.locator(".mazelab-legend"), "dead end")
    lab.slider(widget, "").press("End")
    lab.see(widget, "4 moves")
    widget.get_by_label("Dead ends").fill("123")
    widget.get_by_label("Dead ends").press("Enter")
    lab.see(widget, "same length")


def test_pausing_stepping_and_saving_agree_on_the_frame(lab):
    widget = lab.run("widgets.Pruning(examples.detour)")
    play = widget.get_by_role("button", name="Play / pause")
    play.click()
    widget.locator(".mazelab-canvas:not([data-frame='0'])").wait_for()
    play.click()
    widget.get_by_title("Rewind").click()
    lab.see(widget, "Level 0,")
    widget.get_by_title("One step forward").click()
    lab.see(widget, "Level 1,")
    widget.get_by_role("button", name="Save figure").click()
    lab.see(widget, "plots.pruning(maze, level=1)")
