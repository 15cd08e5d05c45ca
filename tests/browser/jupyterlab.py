"""Start a real JupyterLab on this machine, and drive it with Chromium."""

import json
import os
import secrets
import shutil
import subprocess
import sys
import time
from contextlib import contextmanager

import nbformat
from playwright.sync_api import expect, sync_playwright

CHROMIUM = os.environ.get("MAZELAB_CHROMIUM") or shutil.which("chromium")
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
KERNEL_IS_READY = """() => {
    const session = window.jupyterapp?.shell.currentWidget?.sessionContext;
    return session?.isReady && session.kernelDisplayStatus === "idle";
}"""
expect.set_options(timeout=60_000)


@contextmanager
def server(folder, home):
    """Serve `folder` on the loopback address, with settings in `home`. Yield the address."""
    settings = {
        "apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
        "apputils-extension/themes": {"adaptive-theme": True},
        "notebook-extension/tracker": {"windowingMode": "none"},
    }
    for name, values in settings.items():
        path = home / "settings" / "@jupyterlab" / f"{name}.jupyterlab-settings"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps(values))
    places = {
        "JUPYTERLAB_SETTINGS_DIR": "settings",
        "JUPYTERLAB_WORKSPACES_DIR": "workspaces",
        "JUPYTER_RUNTIME_DIR": "runtime",
        "JUPYTER_DATA_DIR": "data",
    }
    env = {**os.environ, **{name: str(home / place) for name, place in places.items()}}
    token = secrets.token_hex()
    command = [sys.executable, "-m", "jupyterlab", "--no-browser", "--allow-root", "--ip=127.0.0.1"]
    command += [f"--IdentityProvider.token={token}", "--LabApp.extension_manager=readonly"]
    with (home / "server.log").open("w") as log:
        process = subprocess.Popen(
            [*command, "--expose-app-in-browser"], cwd=folder, env=env, stdout=log, stderr=log
        )
    try:
        yield wait_for_address(home, process), token
    finally:
        process.terminate()
        process.wait()


def wait_for_address(home, process):
    for _ in range(600):
        log = (home / "server.log").read_text()
        assert process.poll() is None, log
        if "is running at" in log:
            return json.loads(next(home.glob("runtime/jpserver-*.json")).read_text())["url"]
        time.sleep(0.1)
    raise TimeoutError("JupyterLab did not start")


class Lab:
    def __init__(self, page, folder, address, token):
        self.page, self.folder, self.address, self.token = page, folder, address, token
        self.outside = []  # requests for anything but our own server, which are all refused
        page.route(lambda url: not url.startswith((address, "blob:", "data:")), self.refuse)

    def refuse(self, route):
        self.outside.append(route.request.url)
        route.abort()

    def command(self, name):
        self.page.evaluate("name => { jupyterapp.commands.execute(name) }", name)

    def open(self, name):
        workspace = secrets.token_hex(4)
        self.page.goto(f"{self.address}lab/workspaces/{workspace}/tree/{name}?token={self.token}")
        self.page.wait_for_function(KERNEL_IS_READY, timeout=60_000)
        self.command("application:toggle-left-area")

    def run(self, code):
        """Run a new notebook of one cell, and return the widget that it shows."""
        name = f"{secrets.token_hex(4)}.ipynb"
        cell = nbformat.v4.new_code_cell(
            f"from mazelab import *\nfrom mazelab import widgets\n{code}"
        )
        kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
        nbformat.write(nbformat.v4.new_notebook(cells=[cell], metadata=kernel), self.folder / name)
        self.open(name)
        self.command("notebook:run-all-cells")
        widget = self.page.locator(".mazelab").first
        expect(widget.locator(".mazelab-canvas")).to_be_attached()
        return widget

    def see(self, part, text):
        expect(part).to_contain_text(text)

    def slider(self, widget, label):
        """The first handle of the slider with that label."""
        return widget.locator(".widget-slider", has_text=label).locator(".noUi-handle").first

    def cell_point(self, canvas, cell, shape):
        """Where on the page a board's cell is."""
        canvas.scroll_into_view_if_needed()
        box = canvas.bounding_box()
        margin = 20 * box["width"] / canvas.evaluate("canvas => canvas.width")
        size = (box["width"] - 2 * margin) / shape[1]
        return box["x"] + margin + (cell[1] + 0.5) * size, box["y"] + margin + (
            cell[0] + 0.5
        ) * size


@contextmanager
def jupyterlab(folder, home):
    with server(folder, home) as (address, token), sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET)
        page = browser.new_page(viewport={"width": 1280, "height": 1000})
        page.on("dialog", lambda dialog: dialog.accept())  # "leave with unsaved changes?"
        yield Lab(page, folder, address, token)
        browser.close()
