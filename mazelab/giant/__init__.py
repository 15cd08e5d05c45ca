"""Exact search for giant mazes.

reach       the cells that can be reached, with their lives
situation   those and the board, in one generation
walkback    the route, recovered from checkpoints
sweeping    the search itself
"""

from mazelab.giant.sweeping import sweep as sweep
