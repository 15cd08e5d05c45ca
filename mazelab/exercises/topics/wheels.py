"""Lessons 4 and 7: a lock's wheels, on which 9 and 0 are neighbours."""

from mazelab.exercises import answers
from mazelab.exercises.exercise import Exercise, Faults, Mistake, Trial, exactly_when, failures


def one_turn(code: str) -> list[str]:
    """The codes that are one turn of one wheel away.

    >>> one_turn("09")
    ['19', '99', '00', '08']
    """
    codes = []
    for wheel, digit in enumerate(code):
        for change in (1, -1):
            turned = (int(digit) + change) % 10  # 9 and 0 are adjacent
            codes.append(code[:wheel] + str(turned) + code[wheel + 1 :])
    return codes


def lock_distance(code: str, target: str) -> int:
    """The turns from `code` to `target` if there are no dead ends.

    >>> lock_distance("00", "29")
    3
    """
    gaps = [abs(int(a) - int(b)) for a, b in zip(code, target, strict=True)]
    return sum(min(gap, 10 - gap) for gap in gaps)


def flawed_turns(faults: Faults, code: str) -> list[str]:
    codes = [code] if "stays" in faults else []
    changes = [1] if "up only" in faults else [-1] if "down only" in faults else [1, -1]
    for wheel, digit in enumerate(code):
        for turned in (int(digit) + change for change in changes):
            if "no wrap" in faults and not 0 <= turned <= 9:
                continue
            new = str(turned % (9 if "modulo 9" in faults else 10))
            spliced = code[:wheel] + new + code[wheel + 1 :]
            codes.append(code.replace(digit, new) if "replace" in faults else spliced)
    return codes


def misses_only_the_wrap(trials: list[Trial]) -> bool:
    """However 9 + 1 and 0 − 1 come out, all other turns are right, and those two are not."""
    return all(
        trial.answer is not None
        and set(flawed_turns({"no wrap"}, *trial.case)) <= trial.answer
        and not trial.expected <= trial.answer
        for trial in failures(trials)
    )


def flawed_distance(faults: Faults, code: str, target: str) -> int:
    gaps = [flawed_gap(faults, int(b) - int(a)) for a, b in zip(code, target, strict=True)]
    return max(gaps) if "largest" in faults else sum(gaps)


def flawed_gap(faults: Faults, gap: int) -> int:
    if "no wrap" in faults:
        return abs(gap)
    if faults & {"up only", "down only"}:
        return (gap if "up only" in faults else -gap) % 10
    if "differs" in faults:
        return int(gap != 0)
    gap = gap if "signed" in faults else -gap if "signed back" in faults else abs(gap)
    return min(gap, (9 if "modulo 9" in faults else 10) - gap)


ONE_DIRECTION = Mistake(
    "one direction only",
    "the wheels turn one way only. Each can go up or down.",
    ["up only", "down only"],
)
NINE_DIGITS = Mistake(
    "nine digits",
    "the wheel is taken to have 9 digits. From 0 to 9 there are 10, so a full turn is 10 steps.",
    ["modulo 9"],
)
NO_WRAP = "9 and 0 are not treated as neighbours. A wheel is a circle: "
FOUR_WHEELS = "it works only for 4 wheels. Take the number of wheels from the code's length."

CODES = ["5", "0", "9", "8", "37", "44", "09", "180", "1234", "0000", "9909", "52781"]
PAIRS = ["0 2", "3 1", "4 4", "0 9", "9 0", "2 7", "8 1", "00 23", "19 91", "407 962"]
PAIRS += ["0000 0202", "0000 5555", "9183 1749", "12345 98765"]

EXERCISES = [
    Exercise(
        solution=one_turn,
        hint="For each position, build `code[:i] + new_digit + code[i + 1:]`, once turning up "
        "and once down. What are `10 % 10` and `-1 % 10`?",
        why="`% 10` closes the circle in both directions. Strings cannot be changed, so each "
        "new code is joined from slices of the old one.",
        form=answers.Form(answers.texts, "a list of codes, each a string such as `'0100'`"),
        cases=lambda: [(code,) for code in CODES],
        flawed=flawed_turns,
        mistakes=[
            Mistake(
                "forgetting 9↔0",
                NO_WRAP + "up from 9 is 0, and down from 0 is 9. `% 10` does both.",
                ["no wrap"],
                sign=misses_only_the_wrap,
            ),
            ONE_DIRECTION,
            NINE_DIGITS,
            Mistake(
                "staying put", "the code itself is included, but it is 0 turns away.", ["stays"]
            ),
            Mistake(
                "turning equal wheels together",
                "wheels that show the same digit turn together, as with `code.replace`. Change "
                "one position only, using slices.",
                ["replace"],
            ),
            Mistake(
                "four wheels only", FOUR_WHEELS, sign=exactly_when(lambda code: len(code) != 4)
            ),
        ],
    ),
    Exercise(
        solution=lock_distance,
        hint="If two digits are `gap` apart one way round the wheel, how far apart are they the "
        "other way? Take the shorter way, and add up the wheels.",
        why="A move turns one wheel by one step, so no route can be shorter than this sum. Dead "
        "ends only make routes longer, so it never overestimates.",
        form=answers.NUMBER,
        cases=lambda: [tuple(codes.split()) for codes in PAIRS],
        flawed=flawed_distance,
        mistakes=[
            Mistake(
                "forgetting 9↔0",
                NO_WRAP + "from 0 to 9 is 1 turn, not 9. Take the shorter of the two ways round.",
                ["no wrap"],
            ),
            ONE_DIRECTION,
            NINE_DIGITS,
            Mistake(
                "counting wrong wheels",
                "it counts the wheels that differ. Add up how far each one has to turn.",
                ["differs"],
            ),
            Mistake(
                "largest wheel only",
                "only the farthest wheel counts. A move turns one wheel, so add them all up.",
                ["largest"],
            ),
            Mistake("no abs", "a gap can be negative. Use `abs`.", ["signed", "signed back"]),
            Mistake(
                "four wheels only",
                FOUR_WHEELS,
                sign=exactly_when(lambda code, target: len(code) != 4),
            ),
        ],
    ),
]
