"""Put bytes into a page, and text into a spreadsheet, so that each stays what it is."""

import csv
import io
import re
from base64 import b64encode
from collections.abc import Iterable
from html import escape

FORMULA = re.compile(r"\s*[=+@-]|[\t\r]")  # a spreadsheet runs a text that begins like this


def data_address(kind: str, data: bytes) -> str:
    return f"data:{kind};base64,{b64encode(data).decode()}"


def image_tag(data: bytes, alt: str, kind: str = "image/png") -> str:
    return f'<img src="{data_address(kind, data)}" alt="{escape(alt)}" style="max-width: 100%">'


def as_csv(rows: Iterable[Iterable[object]]) -> str:
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue()
