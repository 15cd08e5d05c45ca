"""`mazelab lab` and `mazelab figures`, and the kit as it is once installed."""

import subprocess
import sys
import venv
from importlib.util import find_spec
from pathlib import Path

import pytest
from PIL import Image

from mazelab import classroom
from mazelab.cli import main
from tests.tools import unavailable

ROOT = Path(__file__).parent.parent
RUN_LESSONS = """
import mazelab, nbclient, nbformat, sys
assert mazelab.__file__.startswith(sys.prefix), mazelab.__file__
for name in sys.argv[1:]:
    nbclient.execute(nbformat.read(name, as_version=4))
"""


def test_lab_keeps_an_edited_lesson_and_restores_a_deleted_one(tmp_path, capsys):
    folder = tmp_path / "my lessons"
    assert main(["lab", str(folder), "--copy-only"]) == 0
    first, second, *rest = sorted(folder.iterdir())
    assert len(rest) == 8
    first.write_text("my answers")
    second.unlink()
    assert main(["lab", str(folder), "--copy-only"]) == 0
    assert first.read_text() == "my answers"
    assert second.read_bytes() == classroom.lessons()[1].read_bytes()
    assert "1 new, 9 left as they were" in capsys.readouterr().err


def test_lab_opens_the_first_lesson(tmp_path, monkeypatch):
    opened = []
    monkeypatch.setattr(classroom, "open_lab", lambda lesson: opened.append(lesson) or 0)
    assert main(["lab", str(tmp_path)]) == 0
    assert opened == [tmp_path / "01_moving_maze.ipynb"]


@pytest.mark.parametrize("arguments", [["lab", "--copy-only"], ["figures", "--out"]])
def test_a_file_is_no_folder(tmp_path, capsys, arguments):
    (tmp_path / "notes").write_text("mine")
    assert main([*arguments, str(tmp_path / "notes")]) == 2
    assert "notes" in capsys.readouterr().err
    assert (tmp_path / "notes").read_text() == "mine"


def test_the_gallery_repeats_exactly_and_is_the_committed_one(tmp_path):
    def draw():
        subprocess.run([sys.executable, "-m", "mazelab", "figures", "--out", tmp_path], check=True)
        return {path.name: path.read_bytes() for path in tmp_path.iterdir()}

    assert draw() == draw()
    # Pixels differ a little between systems, so only names and sizes are held to figures/.
    sizes = [
        {path.name: Image.open(path).size for path in folder.iterdir()}
        for folder in (tmp_path, ROOT / "figures")
    ]
    assert sizes[0] == sizes[1]


def test_a_wheel_carries_the_whole_kit(tmp_path):
    if not find_spec("build"):
        unavailable("building the wheel needs: pip install -r requirements-dev.txt")
    subprocess.run([sys.executable, "-m", "build", "--outdir", tmp_path, ROOT], check=True)
    venv.create(tmp_path / "env", with_pip=True)
    programs = tmp_path / "env" / ("Scripts" if sys.platform == "win32" else "bin")
    subprocess.run([programs / "pip", "install", "--quiet", *tmp_path.glob("*.whl")], check=True)
    subprocess.run([programs / "mazelab", "lab", "--copy-only"], cwd=tmp_path, check=True)
    folder = tmp_path / "mazelab-lessons"
    assert len(list(folder.iterdir())) == 10
    lessons = ["03_path_explosion.ipynb", "10_experiment.ipynb"]  # each has a widget, and saves
    subprocess.run([programs / "python", "-c", RUN_LESSONS, *lessons], cwd=folder, check=True)
    assert (folder / "exports" / "path-explosion.pdf").read_bytes().startswith(b"%PDF")
    assert Image.open(folder / "exports" / "solved-share.png").size == (1500, 720)
