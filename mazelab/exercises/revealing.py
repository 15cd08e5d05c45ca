"""Keep the answer to a prediction out of sight until the reader asks for it."""

import html
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from mazelab.exercises.listings import MONOSPACED
from mazelab.support.embedding import image_tag


@dataclass(frozen=True, repr=False)
class Secret:
    """Shown as a closed <details>, which opens without a kernel, scripts or a trusted notebook."""

    answers: list[Any]
    label: str

    def __repr__(self) -> str:
        return "\n".join(str(answer) for answer in self.answers)

    def _repr_html_(self) -> str:
        summary = f"<summary><b>{html.escape(self.label)}</b></summary>"
        return f"<details>{summary}{''.join(map(as_html, self.answers))}</details>"


def reveal(*answers: object, label: str = "Show the result") -> Secret:
    """Show text, values or figures, one below another, once the reader clicks on `label`.

    A generator gives one line for each of its items. End a notebook's cell with the call.

    >>> reveal(f"level {n}: {4**n}" for n in (1, 2))
    level 1: 4
    level 2: 16
    """
    groups = [answer if isinstance(answer, Iterator) else [answer] for answer in answers]
    return Secret([answer for group in groups for answer in group], label)


def as_html(answer: Any) -> str:
    if hasattr(answer, "_repr_html_") and (markup := answer._repr_html_()):
        return str(markup)
    if hasattr(answer, "png"):  # one of the kit's figures
        return image_tag(answer.png(), answer.caption)
    return f'<pre style="{MONOSPACED}">{html.escape(str(answer))}</pre>'
