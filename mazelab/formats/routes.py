"""A route's text to a tuple of moves."""

import re
from difflib import get_close_matches
from typing import NamedTuple

from mazelab.formats.files import FilePath, read_text
from mazelab.formats.rows import QUOTES, blanks
from mazelab.formats.source import Source, quoted

MAX_BYTES = 20_000_000
MAX_TITLES = 30
NAMES = {"UP": "U", "RIGHT": "R", "DOWN": "D", "LEFT": "L"}
MOVES = {*"URDL", "UL", "UR", "DL", "DR", *NAMES}
# A spreadsheet's #N/A or #REF! is a lost move, not a comment.
COMMENT = re.compile(r"(?m)(?:^[ \t]*(?:#(?!N/A|[A-Z/0]+[!?])|//|```|sep=)|[ \t](?:#|//) ).*")
WORD = re.compile(rf"[^\s,;|\[\](){QUOTES}]+")


class Word(NamedTuple):
    at: int  # the index of its first character in the source
    text: str


def parse_route(text: str, name: str = "The route", *, diagonal: bool = False) -> tuple[str, ...]:
    """Read moves in either case, separated in any common way or joined.

    Where `diagonal` moves are allowed, a joined UR could be one move or two, and is refused.

    >>> parse_route("d, r, UR"), parse_route("ddr")
    (('D', 'R', 'UR'), ('D', 'D', 'R'))
    """
    return read_route(Source(text, name), diagonal)


def load_route(path: FilePath, *, diagonal: bool = False) -> tuple[str, ...]:
    """Read a route file's moves, for `replay`. `diagonal` also allows UL, UR, DL and DR.

    >>> import pathlib, tempfile
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     path = pathlib.Path(folder, "route.txt")
    ...     _ = path.write_text("d, d, r")
    ...     print(*load_route(path))
    D D R
    """
    return read_route(Source(read_text(path, MAX_BYTES), str(path)), diagonal)


def read_route(source: Source, diagonal: bool) -> tuple[str, ...]:
    text = COMMENT.sub(blanks, source.text)
    words = [
        Word(found.start(), found[0]) for found in WORD.finditer(text, skip_titles(source, text))
    ]
    count = words.pop(0) if len(words) > 1 and re.fullmatch("[0-9]+", words[0].text) else None
    if not words:
        raise ValueError(f"{source.name} holds no moves. Write a route such as D D R U.")
    if text.count("[") != text.count("]"):
        raise source.error(len(text.rstrip()), "the brackets do not match. Is the file cut short?")
    if is_joined(words, diagonal):
        moves = joined_moves(source, words, diagonal)
    else:
        moves = tuple(single_move(source, word) for word in words)
    if count and count.text != str(len(moves)):
        cause = f"{quoted(count.text)} is neither a move nor the number of moves, {len(moves)}."
        raise source.error(count.at, cause)
    if count:
        source.skip(count.at, count.text, "the number of moves")
    source.warn()
    return moves


def skip_titles(source: Source, text: str) -> int:
    """Return where the moves begin."""
    at, titles = 0, 0
    for line in text.split("\n"):
        if words := WORD.findall(line.upper()):
            if titles == MAX_TITLES or not is_title(words):
                break
            source.skip(at, line.strip(), "a title")
            titles += 1
        at += len(line) + 1
    return at


def is_title(words: list[str]) -> bool:
    """A title has a real word and few moves. A line of moves with a slip in it has not."""
    letters = "".join(words)
    mostly_moves = 2 * len(re.findall("[URDL]", letters)) >= len(letters)
    has_word = re.search(r"[^\W\d]{3}", letters) is not None
    misspelt = len(words) == 1 and get_close_matches(letters, NAMES, cutoff=0.7)
    return has_word and not (mostly_moves or misspelt or MOVES.intersection(words))


def is_joined(words: list[Word], diagonal: bool) -> bool:
    if len(words) == 1 and not diagonal:
        return words[0].text.upper() not in NAMES  # a lone DR can only be D, then R
    mostly_runs = 2 * sum(word.text.upper() not in MOVES for word in words) > len(words)
    return mostly_runs or re.fullmatch("[URDL]{3,}", words[0].text.upper()) is not None


def single_move(source: Source, word: Word) -> str:
    move = word.text.upper()
    if move not in MOVES:
        raise no_move(source, word)
    return NAMES.get(move, move)


def joined_moves(source: Source, words: list[Word], diagonal: bool) -> tuple[str, ...]:
    letters = [Word(word.at + i, letter) for word in words for i, letter in enumerate(word.text)]
    moves = tuple(single_move(source, letter) for letter in letters)
    if diagonal and (pair := re.search("[UD][LR]", "".join(moves))):
        raise source.error(
            letters[pair.start()].at,
            f"with diagonals, {pair[0]} in a joined route is ambiguous: one move, or "
            f"{' then '.join(pair[0])}. Put spaces between the moves.",
        )
    return moves


def no_move(source: Source, word: Word) -> ValueError:
    return source.error(
        word.at,
        f"{quoted(word.text)} is no move. Use U, R, D, L or the diagonals UL, UR, DL, DR, "
        "with spaces between them.",
    )
