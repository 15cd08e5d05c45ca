"""Run the lessons from top to bottom, and store their outputs, without widget state.

Arguments choose lessons by how their names begin, as in `03 10`. With none, all are run.
"""

import sys
import tempfile
import time
from pathlib import Path

import nbformat
from nbclient import NotebookClient

LESSONS = Path(__file__).resolve().parent.parent / "notebooks"


def execute(path: Path) -> None:
    notebook = nbformat.read(path, as_version=4)  # type: ignore[no-untyped-call]
    notebook.metadata.pop("widgets", None)
    client = NotebookClient(
        notebook, store_widget_state=False, record_timing=False, coalesce_streams=True
    )
    with tempfile.TemporaryDirectory() as folder:  # takes the files that a lesson exports
        client.execute(cwd=folder)
    for cell in notebook.cells:  # a progress bar means nothing once its run is over
        if cell.cell_type == "code":
            cell.outputs = [output for output in cell.outputs if not is_progress_bar(output)]
    nbformat.write(notebook, path)  # type: ignore[no-untyped-call]


def is_progress_bar(output: nbformat.NotebookNode) -> bool:
    kinds = output.get("data", {})
    return (
        "application/vnd.jupyter.widget-view+json" in kinds
        and "image/png" not in kinds
        and output.output_type == "display_data"
    )


if __name__ == "__main__":
    for lesson in sorted(LESSONS.glob("[0-9]*.ipynb")):
        if lesson.name.startswith(tuple(sys.argv[1:]) or ""):
            began = time.perf_counter()
            execute(lesson)
            print(f"{lesson.name}: {time.perf_counter() - began:.0f} s", flush=True)
