"""The committed lessons and docs, as a reader without a kernel meets them."""

import re
from pathlib import Path

import nbformat
import pytest

from mazelab import exercises

ROOT = Path(__file__).parent.parent
LESSONS = sorted((ROOT / "notebooks").glob("[0-9]*.ipynb"))
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
WIDGET = "application/vnd.jupyter.widget-view+json"


def cells(path, kind):
    return [cell for cell in nbformat.read(path, as_version=4).cells if cell.cell_type == kind]


@pytest.mark.parametrize("path", LESSONS, ids=lambda path: path.stem)
def test_a_lesson_is_stored_executed_with_a_still_for_each_widget(path):
    code = cells(path, "code")
    outputs = [output for cell in code for output in cell.outputs]
    stills = ["image/png" in output.data for output in outputs if WIDGET in output.get("data", {})]
    advice = "run: python start.py execute"
    assert [cell.execution_count for cell in code] == list(range(1, len(code) + 1)), advice
    assert not [o for o in outputs if o.output_type == "error" or o.get("name") == "stderr"]
    assert stills
    assert all(stills)
    assert "widgets" not in nbformat.read(path, as_version=4).metadata
    assert any("nbval-check-output" in cell.metadata.get("tags", ()) for cell in code)


@pytest.mark.parametrize("path", LESSONS, ids=lambda path: path.stem)
def test_a_lessons_exercises_are_known_and_left_for_the_student(path):
    stubs = [cell.source for cell in cells(path, "code") if "\ncheck(" in cell.source]
    assert 2 <= len(stubs) <= 3
    for stub in stubs:
        verdicts = []
        exec(stub, {"check": lambda function, to=verdicts: to.append(exercises.check(function))})
        assert [verdict.status for verdict in verdicts] == ["untouched"]


@pytest.mark.parametrize("path", [*PAGES, *LESSONS], ids=lambda path: path.stem)
def test_links_lead_somewhere(path):
    is_page = path.suffix == ".md"
    text = (
        path.read_text("utf-8") if is_page else "\n".join(c.source for c in cells(path, "markdown"))
    )
    links = re.findall(r"\]\(([\w./-]+)(?:#[\w-]+)?\)", text)
    assert [link for link in links if not (path.parent / link).exists()] == []


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.stem)
def test_the_examples_in_the_docs_run_and_print_what_they_say(path, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    names = {}
    for code in re.findall(r"```python\n(.*?)```", path.read_text("utf-8"), re.S):
        exec(code, names)
        assert capsys.readouterr().out.splitlines() == re.findall(
            r"^print\(.*\)  # (.*)", code, re.M
        )
