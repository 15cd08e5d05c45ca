"""A chart's numbers as CSV."""

import re
from collections.abc import Iterator
from decimal import Decimal
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.category import StrCategoryFormatter
from matplotlib.dates import AutoDateFormatter, DateFormatter, DateLocator, num2date
from matplotlib.figure import Figure
from matplotlib.ticker import FixedFormatter, FixedLocator, FuncFormatter

from mazelab.plots.figure import Table
from mazelab.plots.series import series_in
from mazelab.support.embedding import FORMULA, as_csv

COLUMNS = ("series", "x", "y", "value", "low", "high")
DATES = (AutoDateFormatter, DateFormatter)
NUMBER = re.compile(r"[-+]?\d*\.?\d+([eE][-+]?\d+)?%?")


def csv_bytes(figure: Figure) -> bytes:
    text = as_csv(map(as_text, row) for row in table_of(figure))
    return text.encode("utf-8-sig")  # the mark tells Excel that this is UTF-8


def as_text(value: Any) -> object:
    """A spreadsheet would run a label such as "=1+1" as a formula, unless it is quoted."""
    if isinstance(value, str):
        return f"'{value}" if FORMULA.match(value) and not NUMBER.fullmatch(value) else value
    if isinstance(value, float):  # reading off the axes leaves errors in the last digits
        return "" if np.isnan(value) else float(f"{value:.15g}")
    if type(value) is int:
        return Decimal(value)  # Python refuses to write an int of over 4,300 digits
    return "" if value is np.ma.masked else value


def table_of(figure: Figure) -> Table:
    """The exact numbers that the kit's plots carry, then those read off whatever else is drawn."""
    exact = list(getattr(figure, "table", ()))
    axes = [ax for outer in figure.axes for ax in (outer, *outer.child_axes)]
    drawn = (mappable for ax in axes for mappable in (*ax.images, *ax.collections))
    bars = {mappable.colorbar.ax for mappable in drawn if mappable.colorbar}
    panels = {ax: list(rows_in(ax)) for ax in axes if isinstance(ax, Axes) and ax not in bars}
    panels = {ax: rows for ax, rows in panels.items() if rows}
    read = []
    for number, (ax, rows) in enumerate(panels.items(), start=1):
        panel = f"{ax.get_title() or ax.get_ylabel() or f'panel {number}'}: " * (len(panels) > 1)
        read += [row | {"series": panel + row["series"]} for row in rows]
    if not read and not exact:
        raise ValueError("This figure has no chart with numbers. Save it as PNG, SVG or PDF.")
    columns = (*COLUMNS, *(("x low", "x high") if any("x low" in row for row in read) else ()))
    others = [columns, *([row.get(column, "") for column in columns] for row in read)]
    return exact if not read else [*exact, (), *others] if exact else others


def rows_in(ax: Axes) -> Iterator[dict[str, Any]]:
    for name, columns, slack in series_in(ax):
        columns["x"] = as_labelled(ax.xaxis, columns["x"], slack[0])
        columns["y"] = as_labelled(ax.yaxis, columns["y"], slack[1])
        for values in zip(*columns.values(), strict=True):
            yield {"series": name, **dict(zip(columns, values, strict=True))}


def as_labelled(axis: Axis, places: Any, slack: float | None) -> Any:
    """Places along an axis, as the dates or names that it shows. A name may be `slack` away."""
    if slack is None:
        return places
    formatter = axis.get_major_formatter()
    if isinstance(axis.get_major_locator(), DateLocator) or isinstance(formatter, DATES):
        dates: Any = num2date  # which has no annotations
        days = (dates(at).replace(tzinfo=None) if np.isfinite(at) else "" for at in places)
        return [str(day).removesuffix(" 00:00:00") for day in days]
    is_fixed = isinstance(axis.get_major_locator(), FixedLocator)
    is_named = is_fixed and isinstance(formatter, FuncFormatter | FixedFormatter)
    ticks = np.array(axis.get_majorticklocs())
    if not (is_named or isinstance(formatter, StrCategoryFormatter)) or not ticks.size:
        return places
    gaps = abs(np.subtract.outer(np.asarray(places, dtype=float), ticks))
    if not (gaps.min(axis=1) <= slack + 1e-9).all():  # then the names only mark a scale
        return places
    names = formatter.format_ticks(list(ticks))
    return [names[n] or place for n, place in zip(gaps.argmin(axis=1), places, strict=True)]
