"""Use a widget as the browser would, and read what it sends there."""

import ipywidgets as ui
import numpy as np


def send(canvas, event, **details):
    canvas._handle_custom_msg({"event": event, **details}, [])


def shown(canvas, role="green", frame=0, scene=0):
    """The cells of one layer, unpacked from what the browser is sent."""
    film = canvas.film
    packed = film["frames"][frame]["scenes"][scene]
    layer = packed["green"] if role == "green" else packed["marks"].get(role)
    if layer is None:
        return set()
    size = film["rows"] * film["columns"]
    layers = np.frombuffer(film["bits"], np.uint8).reshape(-1, -(-size // 8))
    bits = np.unpackbits(layers[layer], count=size, bitorder="little")
    return {divmod(int(index), film["columns"]) for index in np.flatnonzero(bits)}


def controls(widget):
    yield widget
    for child in getattr(widget, "children", ()):
        yield from controls(child)


def positions(control):
    """Every value that a control can take."""
    if isinstance(control, ui.IntRangeSlider):
        every = range(control.min, control.max + 1)
        return [(low, high) for low in every for high in every if low <= high]
    if isinstance(control, ui.IntSlider | ui.FloatSlider):
        return np.arange(control.min, control.max + control.step / 2, control.step).tolist()
    if isinstance(control, ui.Dropdown):
        return list(control._options_values)
    return [True, False] if isinstance(control, ui.Checkbox | ui.ToggleButton) else []
