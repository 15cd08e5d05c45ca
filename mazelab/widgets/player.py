"""A canvas with play, pause, step and speed controls."""

from collections.abc import Sequence
from typing import Any

import ipywidgets as ui

from mazelab.scenes.scene import Frame
from mazelab.widgets.canvas import Canvas

SPEEDS = {"slow": 900, "medium": 300, "fast": 20}  # milliseconds between frames


class Player:
    def __init__(self, speed: str) -> None:
        self.canvas = Canvas()
        self.play = ui.Play(interval=SPEEDS[speed], show_repeat=False)
        self.slider = ui.IntSlider(readout=False, layout={"width": "200px"}, tooltip="Frame")
        self.speed = ui.Dropdown(options=SPEEDS, value=SPEEDS[speed], layout={"width": "90px"})
        self.back = ui.Button(icon="step-backward", tooltip="One step back")
        self.forward = ui.Button(icon="step-forward", tooltip="One step forward")
        self.back.on_click(lambda _: self.go_to(self.position - 1))
        self.forward.on_click(lambda _: self.go_to(self.position + 1))
        ui.dlink((self.speed, "value"), (self.play, "interval"))
        # These links live in the browser, so playing never waits for Python.
        ui.jslink((self.play, "value"), (self.slider, "value"))
        ui.jsdlink((self.slider, "value"), (self.canvas, "frame"))
        controls = ui.HBox([self.play, self.back, self.forward, self.slider, self.speed])
        self.box = ui.VBox([self.canvas, controls])

    @property
    def position(self) -> int:
        return int(self.slider.value)

    def go_to(self, position: int) -> None:
        self.play.playing = False
        self.slider.value = position  # which the slider keeps within its range
        self.play.value = self.canvas.frame = self.position

    def load(self, frames: Sequence[Frame], position: int = 0, **options: Any) -> None:
        self.go_to(0)
        self.play.max = self.slider.max = len(frames) - 1
        self.canvas.show(frames, **options)
        self.go_to(position)
