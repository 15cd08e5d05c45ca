"""The words and tables of a grading: by notebook for the teacher, and by student for both."""

import re
from collections import Counter
from textwrap import indent

from mazelab.classroom.grading.submissions import Mark, Submission
from mazelab.classroom.own_course import Checked
from mazelab.support.embedding import FORMULA, as_csv

QUOTED_LINE = re.compile(r" \(in [\w<>]+, at `(.*?)(`\)|…)")  # how an error names its place
OFFERED_HINT = re.compile(r',\s+or\s+try\s+`hint\("\w+"\)`')
LIKE_THE_SOLUTION = " Its steps and names are the worked solution's."


class Results:
    def __init__(self, checked: Checked) -> None:
        self.course, self.exercises, self.private, file = checked
        secrets = [*self.course.folder.glob("private/**/*.py"), *filter(None, [file])]
        self.private_code = "".join(path.read_text("utf-8", "replace") for path in secrets)
        self.done: list[Submission] = []

    def shown(self, work: Submission) -> dict[str, Mark]:
        """A notebook's marks, without the exercises of other lessons. Private ones always count."""
        return {n: mark for n, mark in work.marks.items() if mark.is_attempt or n in self.private}

    def columns(self) -> list[str]:
        found = {*self.private, *(name for work in self.done for name in self.shown(work))}
        return [name for name in self.exercises if name in found]

    def is_assigned(self, name: str) -> bool:
        """A blank exercise that few students have comes from a lesson handed in by mistake."""
        marks = [(work.student, self.shown(work).get(name)) for work in self.done]
        holders = {student for student, mark in marks if mark}
        is_tried = any(mark and mark.status != "untouched" for _, mark in marks)
        return is_tried or 2 * len(holders) >= len({student for student, _ in marks})

    def summary(self, work: Submission) -> str:
        counts = Counter(mark.status for mark in self.shown(work).values())
        words = ", ".join(f"{count} {status}" for status, count in counts.items())
        return work.unreadable or words or "no exercise found"

    def marks_table(self) -> str:
        columns = self.columns()
        rows = [["file", *columns]]
        for work in self.done:
            statuses = [work.marks[n].status if n in work.marks else "unreadable" for n in columns]
            rows.append([as_text(work.name, "./"), *statuses])  # which still names the same file
        return as_csv(rows)

    def reasons(self) -> str:
        lines = []
        for work in self.done:
            lines.append(f"=== {work.name}: {self.summary(work)}")
            for name, mark in self.shown(work).items():
                remark = LIKE_THE_SOLUTION if mark.is_like_solution else ""
                lines += [f"{name}: {mark.status}", indent(mark.reason + remark, "    ")]
            lines += [*faults(work), ""]
        return "\n".join(lines)

    def points_table(self, students: dict[str, list[Submission]]) -> str:
        columns = self.columns()
        rows = [["student", *columns, "total"]]
        for student, works in students.items():
            points = [self.points(name, best(name, works)[0]) for name in columns]
            rows.append([as_text(student, "'"), *map(figure, [*points, sum(points)])])
        return as_csv(rows)

    def worth(self, name: str) -> float:
        return self.course.points.get(name, 1)

    def points(self, name: str, mark: Mark) -> float:
        return round(self.worth(name) * mark.score, 4)

    def feedback(self, student: str, works: list[Submission]) -> str:
        columns, total, lines = [*filter(self.is_assigned, self.columns())], 0.0, []
        for name in columns:
            mark, work = best(name, works)
            total += (points := self.points(name, mark))
            where = f", in {work.path.name}" if len(works) > 1 and mark.is_attempt else ""
            tally = f"{figure(points)} of {figure(self.worth(name))}"
            lines += ["", f"{name}: {tally} ({mark.status}{where})"]
            lines.append(indent(self.for_student(name, mark.reason), "    "))
        for work in works:
            notes = ["It was handed in late."] * work.late + [work.unreadable, *faults(work)]
            if any(notes):
                lines += ["", f"About {work.path.name}:", *filter(None, notes)]
        most = figure(sum(map(self.worth, columns)))
        heading = [f"{self.course.title}: feedback for {student}"]
        return "\n".join([*heading, f"Total: {figure(total)} of {most}", *lines, ""])

    def for_student(self, name: str, reason: str) -> str:
        """Without lines of the teacher's private code, or the offer of a hint that they lack."""
        reason = QUOTED_LINE.sub(lambda at: "" if at[1] in self.private_code else at[0], reason)
        return OFFERED_HINT.sub("", reason) if name in self.private else reason


def best(name: str, works: list[Submission]) -> tuple[Mark, Submission]:
    """Of a student's answers to one exercise, the best counts, and any try beats a blank."""

    def rank(pair: tuple[Mark, Submission]) -> tuple[float, bool, bool, bool]:
        mark = pair[0]
        return mark.score, mark.status == "passed", mark.is_attempt, mark.status != "untouched"

    unread = Mark("unreadable", "The notebook could not be read or run.", is_attempt=False)
    return max(((work.marks.get(name, unread), work) for work in works), key=rank)


def faults(work: Submission) -> list[str]:
    return [
        f"Cell {cell}, at `{code.strip().splitlines()[0][:80]}`\n    {fault}"
        for (cell, code), fault in work.faults.items()
    ]


def figure(points: float) -> str:
    return f"{points:.10g}"


def as_text(name: str, guard: str) -> str:
    return guard + name if FORMULA.match(name) else name
