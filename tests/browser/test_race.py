"""The race in the lessons. Its table must give the library's answers for the puzzle as edited."""

from mazelab import Grid, Lock, astar, bfs, examples, strategies
from tests.browser.jupyterlab import expect

RACE = "widgets.Race("


def maps(race):
    return race.locator(".mazelab-panel canvas")


def see_results(race, *results):
    """Wait until the table's moves, cost and expanded are those of the results."""
    cells = race.locator(".mazelab-notes td:is(:nth-child(2), :nth-child(3), :nth-child(4))")
    rows = [(len(result.moves), result.cost, result.expanded) for result in results]
    expect(cells).to_have_text([f"{number:,}" for row in rows for number in row])


def see_the_grid_raced(race, grid, weight=1):
    weighted = astar(grid, lambda cell: weight * grid.heuristic(cell))
    see_results(race, bfs(grid), strategies.uniform_cost(grid), strategies.greedy(grid), weighted)


def painted(grid, cells, cost):
    costs = grid.costs.copy()
    costs[cells] = cost
    return grid.replace(costs=costs)


def test_four_solvers_on_a_grid_that_is_painted(lab):
    lab.open("11")
    race, grid = lab.widget("widgets.Race(examples.rooms"), examples.rooms

    def stroke(lane, *cells):
        lab.settle(race)
        lab.drag(*(lab.cell_point(maps(race).nth(lane), cell, grid.shape) for cell in cells))

    for lane, name in enumerate(["BFS", "uniform cost", "greedy", "A*"]):
        lab.choose(race.locator(".widget-gridbox select").nth(lane), name)
        lab.see(race.locator(".mazelab-title").nth(lane), f"{name}:")
    race.get_by_label("Frame").press("End")
    see_the_grid_raced(race, grid)
    lab.see_whole(race)
    lab.until(maps(race).first, "map => map.clientWidth > 250")

    stroke(3, (-1, 15), (4, 15))  # a wall, begun off the map
    grid = painted(grid, (slice(5), 15), 0)
    see_the_grid_raced(race, grid)
    race.get_by_role("button", name="Terrain").click()
    race.locator(".mod-active", has_text="Terrain").wait_for()
    stroke(0, (10, 5), (10, 9))
    grid = painted(grid, (10, slice(5, 10)), 5)
    see_the_grid_raced(race, grid)
    stroke(1, grid.goal, (8, 16), (10, 12))
    see_the_grid_raced(race, grid.replace(goal=(10, 12)))
    lab.slider(race, "A* weight").press("End")
    see_the_grid_raced(race, grid.replace(goal=(10, 12)), weight=5)
    race.get_by_role("button", name="Save figure").click()
    lab.see(race.locator("pre").first, "A* (Manhattan distance × 5)")
    for _ in range(2):
        race.get_by_role("button", name="Undo").click()
    see_the_grid_raced(race, grid)


def test_a_stroke_paints_the_cost_that_the_slider_shows_while_python_is_busy(lab):
    race = lab.run(
        "import time; from mazelab import Grid, bfs; "
        "race = widgets.Race(Grid.from_text('S...G'), solvers=[bfs]); "
        "race.editor.cost.observe(lambda _: time.sleep(1), 'value'); race"
    )
    for _ in range(4):
        lab.slider(race, "Terrain cost").press("ArrowRight")
    lab.page.mouse.click(*lab.cell_point(maps(race).first, (0, 2), (1, 5)))
    see_results(race, bfs(Grid.from_text("S.9.G")))


def test_a_lock_is_edited_by_a_tap_and_by_typing(lab):
    lab.screen(touch=True)
    lab.open("07")
    race = lab.widget(RACE)
    lab.see_whole(race)
    dead = race.get_by_label("Dead ends").input_value().split()
    lab.page.touchscreen.tap(*lab.cell_point(maps(race).last, (0, 1), (10, 10)))
    expect(race.get_by_label("Dead ends")).to_have_value(" ".join(["01", *dead]))
    race.get_by_label("Target").fill("25")
    race.get_by_label("Target").press("Enter")
    lab.see(race, "from 00 to 25")
    race.get_by_label("Frame").press("End")
    lock = Lock("25", ["01", *dead])
    see_results(race, bfs(lock), astar(lock))
    expect(race.locator(".mazelab-panel th").last).to_have_text("f")
    race.get_by_text("Show queues").tap()
    expect(race.locator(".mazelab-panel th")).to_have_count(0)
    see_results(race, bfs(lock), astar(lock))


def test_a_puzzle_of_ones_own_plays_as_trees(lab):
    lab.open("12")
    race = lab.widget(RACE)
    lab.see_whole(race)
    race.get_by_label("Speed").select_option("fast")
    race.get_by_role("button", name="Play / pause").click()
    expect(race.locator(".mazelab-title")).to_contain_text(["moves"] * maps(race).count())
    lab.see(race.locator(".mazelab-legend"), "route")
