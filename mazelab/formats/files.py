"""Bytes to text, whichever program saved them, and text to a file, whole or not at all."""

import codecs
import errno
import os
import re
import shutil
from collections.abc import Callable
from pathlib import Path

FilePath = str | os.PathLike[str]

HEAD = 2**20  # the bytes that are read before deciding whether to read the rest
MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",  # first, since it begins like UTF-16's mark
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8-sig",
}
NOT_TEXT = {
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|II\*\0|MM\0\*|BM....\0\0\0\0": (
        "a picture, not text. Maze.from_image turns a picture into a board."
    ),
    rb"PK\x03\x04|\xd0\xcf\x11\xe0": (
        "a spreadsheet, document or zip archive, not text. Save it as CSV, or unpack it."
    ),
    rb"%PDF|\{\\rtf": "a PDF or RTF document. Save it as plain text.",
    rb"\x1f\x8b": "compressed with gzip. Unpack it first.",
    rb"\x93NUMPY": "a NumPy array, not text. Use Maze(numpy.load(path), rule).",
}


def decode(data: bytes, name: str = "The file") -> str:
    """Return the text in UTF-8, UTF-16, UTF-32 or Windows-1252 bytes. Refuse binary data.

    >>> decode("3 0 4".encode("utf-16"))
    '3 0 4'
    """
    head = bytes(data[:4096])  # an upload button gives a memoryview
    for signature, kind in NOT_TEXT.items():
        if re.match(signature, head, re.DOTALL):
            raise ValueError(f"{name} is {kind}")
    encoding = wide_or_marked_encoding(head)
    try:
        text = str(data, encoding or "utf-8")
    except UnicodeDecodeError:
        # Cells and moves are ASCII, so a wrong code page can only garble a title.
        text = str(data, encoding or "cp1252", "replace")
    if re.search(r"[\x00-\x08\x0e-\x19]", text[:4096]):
        raise ValueError(f"{name} is binary, not text. Save it as plain text or CSV.")
    return text


def wide_or_marked_encoding(head: bytes) -> str | None:
    for mark, encoding in MARKS.items():
        if head.startswith(mark):
            return encoding
    # Without a mark, UTF-16 shows in the zero byte beside each ASCII character.
    even, odd = head[0::2].count(0), head[1::2].count(0)
    if abs(even - odd) > len(head) / 4:
        return "utf-16-be" if even > odd else "utf-16-le"
    return None


def file_path(path: FilePath) -> Path:
    if not isinstance(path, str | os.PathLike):
        raise TypeError(f"path must be a file's name, not a {type(path).__name__}.")
    file = Path(os.path.expanduser(path))
    if file.is_dir():
        raise ValueError(f"{file} is a folder. Name a file in it.")
    return file


def read_text(
    path: FilePath, max_bytes: int, preview: Callable[[str, float], None] | None = None
) -> str:
    """Read a text file, but only the head of one that is binary or too large.

    For a long file, `preview` gets the head's text and its share of the file, and may raise.
    """
    too_large = ValueError(f"{path} is past the limit of {max_bytes:,} bytes.")
    with file_path(path).open("rb") as file:
        size = os.fstat(file.fileno()).st_size
        data = bytearray(file.read(HEAD))
        head = decode(bytes(data), str(path))
        if preview and size > HEAD:
            preview(head, HEAD / size)
        if size > max_bytes:
            raise too_large
        while more := file.read(HEAD):
            data += more
            if len(data) > max_bytes:  # a pipe does not tell its size beforehand
                raise too_large
    return decode(bytes(data), str(path))


def write_text(path: FilePath, text: str) -> None:
    """Write a draft beside the file and then rename it, so that a failure changes nothing."""
    target = Path(os.path.realpath(file_path(path)))  # a link stays a link
    if target.exists() and not target.is_file():
        raise ValueError(f"{path} is a device or a pipe. Name an ordinary file.")
    if target.exists() and not os.access(target, os.W_OK):
        raise PermissionError(errno.EACCES, "The file is read-only", str(path))
    draft = target.with_name(f".mazelab-{os.urandom(8).hex()}.tmp")
    try:
        with draft.open("xb") as file:
            file.write(text.encode())
            file.flush()
            os.fsync(file.fileno())
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None  # not the draft's name
    finally:
        if draft.exists():
            draft.unlink()
