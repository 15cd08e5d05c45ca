"""The boards of a maze through time, computed on demand and cached in bounded memory."""

from mazelab.automaton import Board, Rule, step
from mazelab.ends import Track, cell_at


class History:
    def __init__(self, green: Board, rule: Rule, safe: tuple[Track, ...]) -> None:
        self.rule, self.safe = rule, safe
        self.boards = {0: self.cleared(green.copy(), 0)}

    def cleared(self, board: Board, generation: int) -> Board:
        for track in self.safe:
            board[cell_at(track, generation)] = False
        board.flags.writeable = False
        return board

    def at(self, generation: int) -> Board:
        if generation not in self.boards:
            known = generation - 1 if generation - 1 in self.boards else 0
            board = self.boards[known]
            for later in range(known + 1, generation + 1):
                board = self.boards[later] = self.cleared(step(board, self.rule), later)
                if len(self.boards) > max(4, min(4096, 64_000_000 // board.size)):
                    del self.boards[next(old for old in self.boards if old)]
        return self.boards[generation]

    def board(self, generation: int) -> Board:
        return self.at(generation)
