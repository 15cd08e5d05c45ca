"""Time the widgets in real JupyterLab: python -m tests.benchmarks.browser"""

import statistics
import tempfile
from itertools import pairwise
from pathlib import Path

# From choosing a rule to the first screen refresh after the new board is drawn.
RULE_CHANGE = """async (widget, rule) => {
    const menu = [...widget.querySelectorAll("select")].find((m) => m.textContent.includes("Life"));
    const status = widget.querySelector(".widget-html-content");
    const legend = widget.querySelector(".mazelab-legend");  // rebuilt for each new film
    const changes = { childList: true };
    const drawn = new Promise((done) => new MutationObserver(done).observe(legend, changes));
    const began = performance.now();
    menu.selectedIndex = [...menu.options].findIndex((option) => option.text.includes(`(${rule})`));
    menu.dispatchEvent(new Event("change", { bubbles: true }));
    await drawn;
    await new Promise(requestAnimationFrame);
    return [performance.now() - began, status.textContent];
}"""
# The frame on the canvas at each screen refresh, from pressing play to the last frame.
PLAYBACK = """async (widget) => {
    const canvas = widget.querySelector(".mazelab-canvas");
    const last = Number(widget.querySelector(".noUi-handle").getAttribute("aria-valuemax"));
    widget.querySelector(".widget-toggle-button").click();
    const seen = [];
    while (seen.at(-1)?.[1] !== last) {
        seen.push([await new Promise(requestAnimationFrame), Number(canvas.dataset.frame)]);
    }
    return seen;
}"""


def report_playback(name, widget):
    seen = widget.evaluate(PLAYBACK)
    last, seconds = seen[-1][1], (seen[-1][0] - seen[0][0]) / 1000
    shown = {0, *(frame for _, frame in seen)}
    back = sum(b < a for (_, a), (_, b) in pairwise(seen))
    print(f"{name}: {last / seconds:.0f} fps, {len(shown)} of {last + 1} frames shown, {back} back")


def main():
    from tests.browser.jupyterlab import jupyterlab

    with tempfile.TemporaryDirectory() as folder, jupyterlab(Path(folder), Path(folder)) as lab:
        widget = lab.run("widgets.Pruning(examples.rings)")
        lab.page.wait_for_timeout(2000)
        report_playback("Pruning playback", widget)
        widget = lab.run("widgets.RuleLab(examples.rings)")
        lab.page.wait_for_timeout(2000)
        report_playback("Rule lab playback", widget)
        times = []
        for rule in ["B23/S456", "B3/S23", "B36/S23", "B2/S", "B3/S12345", "B234/S45"] * 3:
            milliseconds, status = widget.evaluate(RULE_CHANGE, rule)
            assert status.startswith(rule), status
            times.append(milliseconds)
            lab.page.wait_for_timeout(1000)
        print(f"Rule change: median {statistics.median(times):.0f} ms, slowest {max(times):.0f} ms")


if __name__ == "__main__":
    main()
