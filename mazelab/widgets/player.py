"""A canvas with play, pause, step and speed controls."""

from collections.abc import Sequence
from typing import Any

import ipywidgets as ui

from mazelab.scenes.scene import Frame
from mazelab.widgets.canvas import Canvas

SPEEDS = {"slow": 900, "medium": 300, "fast": 27}  # milliseconds between frames


class Player:
    def __init__(self, speed: str) -> None:
        self.canvas = Canvas()
        self.play = ui.ToggleButton(description="Play / pause", icon="play")
        self.slider = ui.IntSlider(max=0, readout=False, layout={"width": "190px"}, tooltip="Frame")
        self.speed = ui.Dropdown(options=SPEEDS, value=SPEEDS[speed], layout={"width": "90px"})
        self.rewind = ui.Button(icon="fast-backward", tooltip="Rewind")
        self.back = ui.Button(icon="step-backward", tooltip="One step back")
        self.forward = ui.Button(icon="step-forward", tooltip="One step forward")
        self.rewind.on_click(lambda _: self.go_to(0))
        self.back.on_click(lambda _: self.go_to(self.position - 1))
        self.forward.on_click(lambda _: self.go_to(self.position + 1))
        ui.dlink((self.speed, "value"), (self.canvas, "interval"))
        # These links live in the browser, so playing never waits for Python.
        ui.jslink((self.play, "value"), (self.canvas, "playing"))
        ui.jslink((self.slider, "value"), (self.canvas, "frame"))
        controls = [self.play, self.rewind, self.back, self.forward, self.slider, self.speed]
        self.box = ui.VBox([self.canvas, ui.HBox(controls)])

    @property
    def position(self) -> int:
        return int(self.slider.value)

    def go_to(self, position: int) -> None:
        self.slider.value = position  # which the slider keeps within its range

    def load(self, frames: Sequence[Frame], position: int = 0, **options: Any) -> None:
        self.slider.max = len(frames) - 1
        self.go_to(position)
        self.canvas.show(frames, start=self.position, **options)
