"""Controls that choose a rule: presets, range sliders, and a switch for each count."""

from collections.abc import Callable
from functools import partial

import ipywidgets as ui

from mazelab.automaton import Rule

PRESETS = {
    "Contest, first": "B23/S456",
    "Contest, later": "B234/S45",
    "Conway's Life": "B3/S23",
    "HighLife": "B36/S23",
    "Seeds": "B2/S",
    "Corridors": "B3/S12345",
    "Frozen": "B/S012345678",
}


class RulePicker:
    """Three views of one rule. Changing any of them updates the others, then calls `changed`."""

    def __init__(self, rule: Rule, changed: Callable[[], None]) -> None:
        self.rule, self.changed = rule, changed
        self.updating = False
        presets = {f"{name} ({text})": text for name, text in PRESETS.items()}
        self.preset = ui.Dropdown(options={**presets, "Your own": ""}, description="Rule")
        self.preset.observe(self.choose_preset, "value")
        self.sliders: dict[str, ui.IntRangeSlider] = {}
        self.switches: dict[str, list[ui.ToggleButton]] = {}
        rows = [self.preset]
        for part in ("born", "survive"):
            self.sliders[part] = ui.IntRangeSlider(min=0, max=8, description=part.title())
            self.sliders[part].observe(partial(self.choose_range, part), "value")
            self.switches[part] = [
                ui.ToggleButton(description=str(n), tooltip=f"{part} with {n}") for n in range(9)
            ]
            for switch in self.switches[part]:
                switch.observe(partial(self.choose_counts, part), "value")
            switches = ui.HBox(self.switches[part], layout={"margin": "0 0 6px 44px"})
            rows += [self.sliders[part], switches.add_class("mazelab-counts")]
        self.box = ui.VBox(rows)
        self.show()

    def choose_preset(self, _change: object) -> None:
        if self.preset.value:
            self.choose(Rule.parse(self.preset.value))

    def choose_range(self, part: str, _change: object) -> None:
        low, high = self.sliders[part].value
        self.choose(Rule(**{**vars(self.rule), part: range(low, high + 1)}))

    def choose_counts(self, part: str, _change: object) -> None:
        counts = [count for count, switch in enumerate(self.switches[part]) if switch.value]
        self.choose(Rule(**{**vars(self.rule), part: counts}))

    def choose(self, rule: Rule) -> None:
        if not self.updating:  # `show` moves the controls too, and that is no choice
            self.rule = rule
            self.show()
            self.changed()

    def show(self) -> None:
        self.updating = True
        self.preset.value = str(self.rule) if str(self.rule) in PRESETS.values() else ""
        for part, counts in vars(self.rule).items():
            if counts:
                self.sliders[part].value = (min(counts), max(counts))
            # A range cannot show gaps or an empty set, so then only the switches speak.
            self.sliders[part].readout = (
                bool(counts) and len(counts) == max(counts) - min(counts) + 1
            )
            for count, switch in enumerate(self.switches[part]):
                switch.value = count in counts
        self.updating = False
