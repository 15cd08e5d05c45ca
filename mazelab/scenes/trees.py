"""The top of a maze's tree, level by level, with or without merging and pruning."""

from dataclasses import dataclass, field

from mazelab.maze import Maze, State
from mazelab.pruning import frontier
from mazelab.scenes.mazes import maze_scene
from mazelab.scenes.scene import Scene

MAX_WIDTH = 4000  # no more nodes than this can be told apart on one level


@dataclass
class Node:
    state: State | None  # None stands for a blocked move
    parents: list[tuple[int, str]] = field(default_factory=list)  # (place in the level above, move)
    kept: bool = True


def tree_levels(maze: Maze, depth: int, *, merge: bool, prune: bool) -> list[list[Node]]:
    """Levels 0 to `depth`, or as many of them as are narrow enough to draw."""
    levels = [[Node(maze.initial)]]
    while len(levels) <= depth:
        level = children(maze, levels[-1])
        level = merged(level) if merge else level
        living = [(node, node.state) for node in level if node.state]
        if len(living) > MAX_WIDTH and not merge:
            break
        if prune:
            kept = frontier({state.cell for _, state in living})
            for node, state in living:
                node.kept = state.cell in kept
        levels.append(level)
    return levels


def children(maze: Maze, parents: list[Node]) -> list[Node]:
    level = []
    for place, parent in enumerate(parents):
        if parent.state and parent.kept and not maze.is_goal(parent.state):
            legal = dict(maze.successors(parent.state))
            level += [Node(legal.get(move), [(place, move)]) for move in maze.directions]
    return level


def merged(level: list[Node]) -> list[Node]:
    """One node for each cell, with the most lives, from the bottom left to the top right."""
    best: dict[tuple[int, int], Node] = {}
    living = [(node.state, node.parents) for node in level if node.state]
    for state, parents in sorted(living, key=lambda pair: -pair[0].lives):
        row, column = state.cell
        best.setdefault((column - row, row), Node(state)).parents.extend(parents)
    return [best[key] for key in sorted(best)]


def level_scene(maze: Maze, depth: int, *, prune: bool) -> Scene:
    """The board of one level, with the cells on which its nodes stand."""
    level = tree_levels(maze, depth, merge=True, prune=prune)[-1]
    cells = [(node.state, node.kept) for node in level if node.state]
    kept = [state.cell for state, kept in cells if kept]
    dropped = [state.cell for state, kept in cells if not kept]
    marks = {"kept": kept, "dropped": dropped} if prune else {"reached": kept}
    return maze_scene(maze, depth, marks)
