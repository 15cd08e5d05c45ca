"""A board's text to an array of 0, 1, 3 and 4."""

import re
from collections import Counter

import numpy as np
from numpy.typing import NDArray

from mazelab import grids
from mazelab.ends import MARKS
from mazelab.formats.files import FilePath, read_text
from mazelab.formats.headings import UNKNOWN, board_rows
from mazelab.formats.rows import ELIDED, Row, bare, digit, find_rows
from mazelab.formats.source import Source, quoted
from mazelab.search import plural

Cells = NDArray[np.uint8]

MAX_BYTES = 1_000_000_000
BATCH = 2**20  # characters that NumPy compares at once
VALUES = "Use 0 (white), 1 (green), 3 (start) or 4 (goal)."


def parse_board(text: str, name: str = "The text") -> Cells:
    """Read a board from text. Errors and warnings call the text `name`.

    >>> parse_board("3,0,1\\n0,1,4").tolist()
    [[3, 0, 1], [0, 1, 4]]
    """
    return read_board(Source(text, name))


def load_board(path: FilePath) -> Cells:
    """Read a board from a file."""
    text = read_text(path, MAX_BYTES, lambda head, share: check_head(str(path), head, share))
    return read_board(Source(text, str(path)))


def check_head(name: str, head: str, share: float) -> None:
    """Refuse a file far too large to read, judging by the cells in its head."""
    if len(head) / share < grids.MAX_CELLS:
        return
    sample = head[len(head) // 2 :]  # well below any title
    if sample.count("\n") > 1:
        sample = sample[sample.index("\n") : sample.rindex("\n")]  # whole lines
    found = len(re.findall(r"(?i)[0134](?:\.0*(?:e\+0+)?)?|true|false", sample))
    if not found:
        raise ValueError(f"{name} is a large file that does not begin with a board.")
    cells = found / len(sample) * len(head) / share
    if cells > grids.MAX_CELLS * 1.00005:  # a title must not tip the largest board over
        raise ValueError(
            f"{name} holds about {cells:,.0f} cells, past the limit of {grids.MAX_CELLS:,}."
        )


def read_board(source: Source) -> Cells:
    rows = board_rows(source, find_rows(source))
    if not rows:
        seen = f"It begins {quoted(source.text.strip())}" if source.text.strip() else "It is empty"
        raise ValueError(f"{source.name} holds no board. {seen}. Write rows such as 3 0 1 4.")
    cells = read_cells(source, rows)
    for end, mark in MARKS.items():
        check_single(source, rows, cells, end, mark)
    source.warn()
    return cells


def read_cells(source: Source, rows: list[Row]) -> Cells:
    model = rows[0]
    width = len(digits(source, model))
    if len(rows) * width > grids.MAX_CELLS:
        check_widths(source, rows[:100])  # one overlong row is the likelier fault
        raise ValueError(
            f"{source.name} holds a {len(rows)}×{width} board, "
            f"past the limit of {grids.MAX_CELLS:,} cells."
        )
    check_margins(source, rows)
    cells = np.empty((len(rows), width), np.uint8)
    columns = np.array(model.places()) - model.at if len(rows) > 2 else None
    step = max(1, BATCH // len(model.text))
    for top in range(0, len(rows), step):
        batch = rows[top : top + step]
        block = None if columns is None else read_alike(batch, model, columns)
        if block is None:
            lines = [digits(source, row) for row in batch]
            if set(map(len, lines)) != {width}:
                check_widths(source, rows)
            block = as_bytes(lines) - np.uint8(ord("0"))
        cells[top : top + step] = block
    return cells


def read_alike(rows: list[Row], model: Row, columns: NDArray[np.intp]) -> Cells | None:
    """The fast path, for rows that differ from the model only in the digits at `columns`."""
    if any(len(row.text) != len(model.text) for row in rows):
        return None
    characters = as_bytes([model.text] + [row.text for row in rows])
    values = characters.take(columns, axis=1) - np.uint8(ord("0"))
    between = np.ones(len(model.text), bool)
    between[columns] = False
    if ((characters != characters[0]) & between).any() or ((values > 4) | (values == 2)).any():
        return None
    return values[1:] if all(row.text.isascii() for row in rows) else None


def as_bytes(lines: list[str]) -> Cells:
    data = "".join(lines).encode("ascii", "replace")
    return np.frombuffer(data, np.uint8).reshape(len(lines), -1)


def digits(source: Source, row: Row) -> str:
    """The careful path: one digit for each field, or an error at the first that is no cell."""
    fields = row.fields()
    if not fields:
        raise source.error(row.at, "this row is empty.")
    found = "".join(map(digit, fields))
    if len(found) < len(fields):
        wrong = next(index for index, field in enumerate(fields) if not digit(field))
        raise source.error(row.places()[wrong], cell_fault(bare(fields[wrong]), row))
    return found


def cell_fault(value: str, row: Row) -> str:
    if value in ("...", "…") or bare(row.text) == "...":
        return ELIDED
    if not value:
        return f"this cell is empty. {VALUES}"
    if value.lower() in UNKNOWN:
        return f"{quoted(value)} marks an unknown cell. Fill it in with 0 or 1 first."
    if value in ("O", "o", "I", "l"):
        return f"{quoted(value)} is a letter, not the digit {int(value in 'Il')}."
    if value == "2":
        return "'2' is no cell value. The start is written 3, the goal 4, white 0 and green 1."
    if len(row.words()) == 1 and len(row.text) > 1:
        return f"{quoted(value)} in {quoted(row.text)} is no cell value. {VALUES}"
    return f"{quoted(value)} is no cell value. {VALUES}"


def check_widths(source: Source, rows: list[Row]) -> None:
    widths = [len(digits(source, row)) for row in rows]
    counts = Counter(widths)
    usual = max(counts, key=lambda width: (counts[width], width))
    for row, width in zip(rows, widths, strict=True):
        if width != usual:
            at = row.places()[usual] if width > usual else row.at + len(row.text)
            others = "the others" if counts[usual] == len(rows) - 1 else "most others"
            cause = f"line {source.line(row.at)} has {plural(width, 'cell')}, {others} {usual:,}."
            if row is rows[0] and width <= 2:
                cause += " If it gives the board's size, delete it."
            raise source.error(at, cause)


def check_margins(source: Source, rows: list[Row]) -> None:
    """A board may begin in any column of a spreadsheet, but all its rows in the same one."""
    if len({row.margin for row in rows}) > 1:
        least = min(row.empty_before for row in rows)
        for row in rows:
            if row.empty_before > least:
                raise source.error(row.at - 1, f"this row begins with an empty cell. {VALUES}")


def check_single(source: Source, rows: list[Row], cells: Cells, end: str, mark: int) -> None:
    marked = [divmod(int(at), cells.shape[1]) for at in np.flatnonzero(cells == mark)[:2]]
    if len(marked) > 1:
        first, second = (rows[row].places()[column] for row, column in marked)
        raise source.error(
            second,
            f"a second {end}, in cell {marked[1]}. The first is at {source.place(first)}, "
            f"in cell {marked[0]}. Keep a single {mark}.",
        )
