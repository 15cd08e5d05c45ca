"""Boards as bitmaps. Pillow is imported on first use, to keep `import mazelab` quick."""

import io

import numpy as np
from numpy.typing import NDArray

from mazelab import palette
from mazelab.automaton import Board, Cell


def shrink(board: Board, longest: int) -> NDArray[np.uint8]:
    """Each pixel's share of green, 0 to 255, in a picture of at most `longest` pixels a side."""
    from PIL import Image

    picture = Image.fromarray(board.astype(np.uint8) * 255)
    return np.asarray(picture.reduce(-(-max(board.shape) // longest)))


def thumbnail(board: Board, start: Cell, goal: Cell) -> bytes:
    """The PNG that a notebook shows for a maze."""
    from PIL import Image, ImageDraw, ImageOps

    shades = Image.fromarray(shrink(board, 400))
    zoom = min(32, 520 // max(shades.size))
    width, height = shades.width * zoom, shades.height * zoom
    shades = shades.resize((width, height), Image.Resampling.NEAREST)
    margin = 10  # room for the labels of ends in a corner
    picture = ImageOps.colorize(shades, palette.WHITE, palette.GREEN)
    picture = ImageOps.expand(picture, margin, palette.WHITE)
    pen = ImageDraw.Draw(picture)
    right, bottom = margin + width, margin + height
    if zoom >= 10:
        for x in range(margin, right, zoom):
            pen.line([x, margin, x, bottom], palette.GRID)
        for y in range(margin, bottom, zoom):
            pen.line([margin, y, right, y], palette.GRID)
    pen.rectangle([margin, margin, right, bottom], outline=palette.GREY)
    for (row, column), letter, fill in [(start, "S", palette.SKY), (goal, "G", palette.GOLD)]:
        x = margin + (column + 0.5) * width / board.shape[1]
        y = margin + (row + 0.5) * height / board.shape[0]
        half = max(8, zoom * 0.4)
        pen.rectangle([x - half, y - half, x + half, y + half], fill, palette.INK)
        pen.text((x, y), letter, palette.INK, anchor="mm", font_size=1.5 * half)
    file = io.BytesIO()
    picture.save(file, "PNG")
    return file.getvalue()
