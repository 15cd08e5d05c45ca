"""The maze's rules written again, plainly and with none of the kit's code, to test against."""

import networkx as nx
from hypothesis import strategies as st

from mazelab import Maze, Rule

AROUND = [(r, c) for r in (-1, 0, 1) for c in (-1, 0, 1) if r or c]


class Plain:
    """One maze, with its green cells as a set. `maze` is the kit's version of the same."""

    def __init__(self, rows, columns, green, born, survive, start, goal, diagonal, lives, safe):
        vars(self).update({name: value for name, value in locals().items() if name != "self"})
        self.cells = {(r, c) for r in range(rows) for c in range(columns)}
        self.boards = [green - self.safe_cells(0)]
        grid = [[(r, c) in green for c in range(columns)] for r in range(rows)]
        options = {"diagonal": diagonal, "lives": lives, "safe_ends": safe}
        self.maze = Maze(grid, Rule(born, survive), start=start, goal=goal, **options)
        self.initial = (start[0], 0, lives)

    def __repr__(self):
        return f"{self.maze!r} start={self.start} goal={self.goal} green={sorted(self.green)}"

    def safe_cells(self, t):
        ends = {self.start[t % len(self.start)], self.goal[t % len(self.goal)]}
        return ends if self.safe else set()

    def board(self, t):
        while len(self.boards) <= t:
            old, new = self.boards[-1], set()
            for r, c in self.cells:
                count = sum((r + dr, c + dc) in old for dr, dc in AROUND)
                if count in (self.survive if (r, c) in old else self.born):
                    new.add((r, c))
            self.boards.append(new - self.safe_cells(len(self.boards)))
        return self.boards[t]

    def wins(self, state):
        return state[0] == self.goal[state[1] % len(self.goal)]

    def children(self, state):
        (r, c), t, lives = state
        if self.wins(state):
            return []
        near = [(r + dr, c + dc) for dr, dc in AROUND if self.diagonal or not (dr and dc)]
        landed = [(cell, t + 1, lives - (cell in self.board(t + 1))) for cell in near]
        return [child for child in landed if child[0] in self.cells and child[2]]

    def graph(self, depth):
        graph, level = nx.DiGraph(), {self.initial}
        graph.add_node(self.initial)
        for _ in range(depth):
            edges = [(state, child) for state in level for child in self.children(state)]
            graph.add_edges_from(edges)
            level = {child for _, child in edges}
        return graph

    def shortest(self, depth):
        """The shortest length according to networkx, or None if it is over `depth`."""
        distance = nx.single_source_shortest_path_length(self.graph(depth), self.initial)
        return min((d for state, d in distance.items() if self.wins(state)), default=None)

    def paths(self, depth):
        """Every path of each length up to `depth`, listed in full."""
        levels = [[(self.initial,)]]
        for _ in range(depth):
            levels.append([(*p, child) for p in levels[-1] for child in self.children(p[-1])])
        return levels


sides = st.integers(1, 6)
counts = st.frozensets(st.integers(0, 8), max_size=5)
rules = st.sampled_from([({2, 3}, {4, 5, 6}), ({2, 3, 4}, {4, 5}), ({3}, {2, 3})]) | st.tuples(
    counts, counts
)


@st.composite
def plain_mazes(draw, rows=sides, columns=sides):
    """Small mazes under any rule, with any mix of the variations."""
    rows, columns = draw(rows), draw(columns)
    cells = st.tuples(st.integers(0, rows - 1), st.integers(0, columns - 1))
    tracks = st.lists(cells, min_size=1, max_size=3)
    start = draw(st.just([(0, 0)]) | tracks)
    goal = draw(st.just([(rows - 1, columns - 1)]) | tracks)
    chance, density = draw(st.randoms(use_true_random=True)), draw(st.sampled_from([0.1, 0.3, 0.5]))
    green = {(r, c) for r in range(rows) for c in range(columns) if chance.random() < density}
    diagonal, lives, safe = draw(st.booleans()), draw(st.integers(1, 3)), draw(st.booleans())
    return Plain(rows, columns, green, *draw(rules), start, goal, diagonal, lives, safe)
