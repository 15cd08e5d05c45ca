"""The widgets of mazes in the lessons, used with a mouse, keys and a finger."""

import pytest

from mazelab import bfs, examples, sweep
from tests.browser.jupyterlab import PHONE, PROJECTOR, expect

ARROWS = {"U": "ArrowUp", "R": "ArrowRight", "D": "ArrowDown", "L": "ArrowLeft"}
GAME, LAB, PRUNING = "widgets.Game(", "widgets.RuleLab(", "widgets.Pruning(examples.detour)"
SCROLLED = "document.querySelector('.jp-Notebook .jp-WindowedPanel-outer').scrollTop"
COLOUR = """(canvas, [x, y]) => {
    const box = canvas.getBoundingClientRect();
    return [...canvas.getContext("2d").getImageData(x - box.left, y - box.top, 1, 1).data];
}"""


def board(widget):
    return widget.locator(".mazelab-panel canvas").first


def button(widget, name):
    return widget.get_by_role("button", name=name)


def is_green(lab, widget, cell, shape):
    red, green, blue, _ = board(widget).evaluate(COLOUR, lab.cell_point(board(widget), cell, shape))
    return green > max(red, blue) + 20


def test_the_game_takes_its_own_keys_and_leaves_the_rest(lab):
    lab.open("01")
    game = lab.widget(GAME)
    lab.see_whole(game)
    game.get_by_text("Preview the next generation").click()  # which hands the keys to the board
    game.locator(".mazelab-canvas:focus").wait_for()
    for key in ["d", "d", "x", *(ARROWS[move] for move in bfs(examples.first).moves)]:
        lab.page.keyboard.press(key)  # "d d" and "x" would delete the cell, if JupyterLab heard
    lab.see(game, "You reached the goal in 23 moves!")
    with lab.page.expect_response(
        lambda response: response.request.method == "PUT" and "/contents/" in response.url
    ):
        lab.page.keyboard.press("Control+s")
    lab.page.keyboard.press("Escape")
    game.locator(".mazelab-canvas:not(:focus)").wait_for()
    lab.screen(PROJECTOR)
    lab.until(board(game), "canvas => canvas.clientWidth > 900")
    board(game).click()
    lab.page.keyboard.press("Shift+Enter")
    lab.see(game, "Moves so far: 0")


def test_the_game_by_touch(lab):
    lab.screen(touch=True)
    lab.open("01")
    game = lab.widget(GAME)
    lab.page.touchscreen.tap(*lab.cell_point(board(game), (0, 1), (7, 8)))
    lab.see(game, "Moves so far: 1")
    for _ in range(2):
        button(game, "→").tap()
    lab.see(game, "Caught!")
    lab.see(game.locator(".mazelab-legend"), "caught here")
    lab.see(game.locator(".mazelab-legend"), "particle")


def test_a_change_during_playback_plays_the_new_route_to_its_end(lab):
    lab.open("02")
    widget = lab.widget(LAB)
    lab.see_whole(widget)
    widget.get_by_label("Speed").select_option("slow")  # so that no change can come too late
    button(widget, "Play / pause").click()
    for lives in range(2, 6):
        lab.until(widget.locator(".mazelab-canvas"), "canvas => canvas.dataset.frame > 0")
        lab.slider(widget, "Lives").press("ArrowRight")
        lab.see(widget.locator(".mazelab-title"), f"lives left: {lives}")
    widget.get_by_label("Speed").select_option("fast")
    length = len(sweep(examples.rings.replace(lives=5)).moves)
    lab.see(widget, f"has {length} moves")
    lab.see(widget, f"Generation {length}")
    button(widget, "Save figure").click()
    lab.see(widget, f"generation={length}")


def test_painting_a_wall_from_outside_the_board_and_undoing_it(lab):
    lab.open("02")
    widget, shape = lab.widget(LAB), examples.rings.shape
    lab.choose(widget.get_by_label("Rule", exact=True), "Frozen")
    lab.see(widget, "B/S012345678.")
    widget.locator(".widget-slider", has_text="Born").locator(".noUi-handle").first.wait_for(
        state="hidden"
    )
    lab.slider(widget, "Density").press("Home")
    lab.see(widget, "has 148 moves")
    lab.drag(*(lab.cell_point(board(widget), (30, column), shape) for column in (-2, 40, 99)))
    lab.see(widget, "No route")
    lab.until(widget.get_by_label("Frame"), "slider => slider.max === '40'")  # no route to play
    assert all(is_green(lab, widget, (30, column), shape) for column in (0, 42, 84))
    lab.drag(lab.cell_point(board(widget), (30, 42), shape))  # a click opens a gap
    lab.see(widget, "has 148 moves")
    button(widget, "Undo").click()
    lab.see(widget, "No route")
    button(widget, "Undo").click()
    lab.see(widget, "has 148 moves")
    button(widget, "Reset").click()
    lab.see(widget, "B234/S45.")


def test_painting_by_keyboard_leaves_the_notebook_alone_and_outlives_the_kernel(lab):
    widget = lab.run("widgets.RuleLab(Maze([[0] * 6] * 4, 'B/S012345678'))")
    cells = lab.save().cells

    def type_(*keys):
        for key in keys:
            lab.page.keyboard.press(key)

    widget.locator(".mazelab-canvas").focus()
    type_(*"zabvcyo", "Shift+M", "Control+z", "ArrowRight", "ArrowRight")
    lab.page.keyboard.down("Shift")
    type_(*["ArrowDown"] * 3)
    lab.page.keyboard.up("Shift")
    lab.see(widget, "No route")
    lab.see(widget, "Row 3, column 2.")
    button(widget, "Save maze").click()  # the cursor's help goes, and must not move the button
    lab.see(widget, "Saved as")
    button(widget, "Place goal").press("Enter")
    widget.locator(".mod-active", has_text="Place goal").wait_for()
    widget.locator(".mazelab-canvas").focus()
    type_("ArrowLeft", " ")
    lab.see(widget, "has 4 moves")
    assert [cell.source for cell in lab.save().cells] == [cell.source for cell in cells]
    lab.come_back()
    widget = lab.widget("widgets.RuleLab(")
    lab.see(widget, "has 8 moves")
    button(widget, "Restore my work").click()
    lab.see(widget, "has 4 moves")
    assert all(is_green(lab, widget, (row, 2), (4, 6)) for row in range(4))


def test_edits_that_outrun_the_kernel_all_count(lab):
    lab.open("02")
    widget = lab.widget(LAB)
    click = "(parts, places) => places.forEach((n) => parts[n].click())"
    widget.locator(".mazelab-counts button").evaluate_all(click, [5, 6, 7])
    lab.see(widget, "B234567/S45.")
    button(widget, "Undo").evaluate_all(click, [0, 0, 0])
    lab.see(widget.locator(".widget-slider", has_text="Born"), "2 – 4")
    button(widget, "Save maze").click()  # it queues behind all that the sliders have to say
    lab.see(widget, "Saved as")
    assert "B234/S45." in widget.inner_text() and button(widget, "Undo").is_disabled()
    widget.get_by_label("Rule", exact=True).press("ArrowDown")
    lab.see(widget, "B3/S23.")


def test_a_swipe_scrolls_until_one_chooses_to_paint(lab):
    lab.screen(touch=True)
    lab.open("02")
    widget, shape = lab.widget(LAB), examples.rings.shape

    def swipe():
        lab.drag(*(lab.cell_point(board(widget), (row, 40), shape) for row in range(60, 30, -5)))

    widget.get_by_text("Paint with a finger").tap()
    widget.locator("[data-brush=finger]").wait_for()
    before = lab.page.evaluate(SCROLLED)
    swipe()
    button(widget, "Undo").tap()  # which waits until there is an edit to undo
    widget.locator("button:disabled", has_text="Undo").wait_for()
    assert lab.page.evaluate(SCROLLED) == before
    widget.get_by_text("Paint with a finger").tap()
    widget.locator("[data-brush=mouse]").wait_for()
    swipe()
    lab.page.wait_for_function(f"{SCROLLED} > {before}")
    button(widget, "Save maze").dispatch_event("click")  # it queues behind any stroke
    lab.see(widget, "Saved as")
    assert button(widget, "Undo").is_disabled()


def test_undo_does_not_overtake_a_drag_while_python_is_busy(lab):
    widget = lab.run(
        "import time; rule_lab = widgets.RuleLab(examples.rings); "
        "rule_lab.density.observe(lambda _: time.sleep(1), 'value'); rule_lab"
    )
    readout = widget.locator(".widget-slider", has_text="Density").locator(".widget-readout")
    before, box = readout.inner_text(), lab.slider(widget, "Density").bounding_box()
    lab.drag(*((box["x"] + 8 + 15 * n, box["y"] + 8) for n in range(6)))
    button(widget, "Undo").click()
    for name, words in [("Save maze", "Saved as"), ("Save figure", ".png")]:  # to outlast it
        button(widget, name).click()
        lab.see(widget, words)
    assert button(widget, "Undo").is_disabled() and readout.inner_text() == before


def slide_while_python_is_busy(lab):
    widget = lab.run(
        "import time; rule_lab = widgets.RuleLab(examples.first); "
        "rule_lab.picker.sliders['born'].observe(lambda _: time.sleep(1), 'value'); rule_lab"
    )
    for _ in range(2):
        lab.slider(widget, "Born").press("ArrowLeft")
    return widget


def test_a_switch_does_not_overtake_a_slider_while_python_is_busy(lab):
    widget = slide_while_python_is_busy(lab)
    widget.locator(".mazelab-counts button").nth(8).click()
    lab.see(widget, "B01238/S456.")


def test_a_menu_does_not_overtake_a_slider_while_python_is_busy(lab):
    widget = slide_while_python_is_busy(lab)
    widget.get_by_label("Rule").select_option(label="HighLife (B36/S23)")
    button(widget, "Save maze").click()  # to outlast it
    lab.see(widget, "Saved as")
    assert "B36/S23." in widget.inner_text()


def test_the_tap_after_a_quick_drag_of_a_finger_counts(lab):
    lab.screen(touch=True)
    lab.open("02")
    widget = lab.widget(LAB)
    widget.get_by_text("Paint with a finger").tap()
    widget.locator("[data-brush=finger]").wait_for()
    for part in [board(widget), lab.slider(widget, "Density")] * 4:
        box = part.bounding_box()
        x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        lab.drag(*((x + 15 * n, y) for n in range(6)))
        button(widget, "Undo").tap()
        expect(button(widget, "Undo")).to_be_disabled()


def test_a_slider_holds_still_on_a_phone_and_its_drag_is_one_edit(lab):
    lab.open("02")
    widget = lab.widget(LAB)
    lab.command("application:toggle-left-area")
    lab.screen(PHONE)
    lab.until(board(widget), "canvas => canvas.clientWidth < 390")
    lab.settle(widget)
    handle = lab.slider(widget, "Rows")
    handle.hover()
    lab.page.mouse.down()
    box = handle.bounding_box()
    for x in (box["x"] - 20, 0):
        lab.page.mouse.move(x, box["y"])
    lab.until(widget, "w => w.querySelector('canvas').clientHeight < 60")
    assert handle.bounding_box()["y"] == pytest.approx(box["y"], abs=1)
    lab.page.mouse.up()
    button(widget, "Undo").click()
    lab.see(widget.locator(".widget-slider", has_text="Rows"), "65")


def test_uploads_saving_and_downloading(lab, tmp_path):
    lab.open("02")
    widget = lab.widget(LAB)
    (tmp_path / "giant.txt").write_bytes(b"0 " * 6_000_000)
    examples.detour.save(tmp_path / "detour.json")
    for name, words in [("giant.txt", "Maze.load('giant.txt'"), ("detour.json", "has 17 moves")]:
        with lab.page.expect_file_chooser() as chooser:
            button(widget, "Upload maze").click()
        chooser.value.set_files(tmp_path / name)
        lab.see(widget, words)
    widget.get_by_label("File name").fill("mixed 1")  # these keys are only guarded outside it
    button(widget, "Save figure").click()
    lab.see(widget, "\\caption{")
    expect(widget.get_by_role("link", name="Download")).to_be_in_viewport()
    with lab.page.expect_download() as download:
        widget.get_by_role("link", name="Download").click()
    assert download.value.path().read_bytes() == (lab.folder / "exports/mixed 1.png").read_bytes()


def test_playing_stepping_and_saving_agree_on_the_frame(lab):
    lab.open("06")
    widget = lab.widget(PRUNING)
    lab.see_whole(widget)
    widget.get_by_label("Speed").select_option("fast")
    button(widget, "Play / pause").click()
    lab.see(widget, "Pruning finds a route of 21 moves; the shortest has 17.")
    button(widget, "Jump to the loss").click()
    lab.see(widget, "This drops the last shortest route!")
    button(widget, "Rewind").click()
    button(widget, "One step forward").click()
    widget.get_by_label("Frame").press("ArrowRight")
    lab.see(widget, "Level 2,")
    button(widget, "Save figure").click()
    lab.see(widget, "plots.pruning(maze, level=2")


def test_the_explosions_words_and_picture_follow_its_controls(lab):
    lab.open("03")
    widget = lab.widget("widgets.Explosion(")
    lab.see_whole(widget)
    lab.slider(widget, "Depth").press("End")
    lab.see(widget, "Surviving paths: 70,464")
    widget.get_by_text("Prune to the frontier").click()
    lab.see(widget, "has 3,943 nodes")
    lab.see(widget.locator(".mazelab-panel").last, "Level 14: 3,943 nodes")
    lab.see_whole(widget)
