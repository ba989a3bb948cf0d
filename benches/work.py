"""Generates the cases and submissions that the benchmark times, in each grader's own form."""

import random
import shutil
from pathlib import Path

PROJECT = Path(__file__).resolve().parent.parent
SAMPLES = PROJECT / "cases" / "hitbox" / "samples"
LARGEST = r"""#include <stdio.h>

int largest(const int items[], int count) {
    int best = items[0];
    for (int i = 1; i < count; i++)
        if (items[i] > best) best = items[i];
    return best;
}

int main(void) {
    int items[100], count;
    scanf("%d", &count);
    for (int i = 0; i < count; i++) scanf("%d", &items[i]);
    printf("%d\n", largest(items, count));
    return 0;
}
"""


def write(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)


def cases(folder: Path, count: int) -> list[tuple[str, str]]:
    draw = random.Random(1)
    pairs = []
    for number in range(count):
        a, b = ([draw.randint(low, 60) for low in (0, 0, 1, 1)] for _ in range(2))
        x, y = max(a[0], b[0]), max(a[1], b[1])
        w, h = min(a[0] + a[2], b[0] + b[2]) - x, min(a[1] + a[3], b[1] + b[3]) - y
        stdin = "".join(" ".join(map(str, box)) + "\n" for box in (a, b))
        pairs.append((stdin, f"HIT: {x} {y} {w} {h}\n" if min(w, h) >= 0 else "MISS\n"))
        write(folder / f"{number}.in", pairs[-1][0])
        write(folder / f"{number}.out", pairs[-1][1])
    return pairs


def submissions(folder: Path, count: int, sources: list[Path], head: str = "") -> list[Path]:
    """Each ends in a comment of its own, so that no two are run as one."""
    paths = []
    for number in range(count):
        source = sources[number % len(sources)]
        comment = "#" if source.suffix == ".py" else "//"
        paths.append(folder / f"s{number}" / source.name)
        write(paths[-1], f"{head}{source.read_text()}{comment} {number}\n")
    return paths


def stdin_and_calls(pack: Path, students: Path, cases: int, count: int) -> None:
    """Two exercises that ask the same C programs the same questions: through `main`, and by calls."""
    draw = random.Random(1)
    head = "format = 1\nfiles = ['largest.c']\n[[criterion]]\nid = 'all'\npoints = 1\n"
    rubrics = {"stdin": head, "calls": head}
    for number in range(cases):
        items = [draw.randint(0, 99) for _ in range(8)]
        start = f"[[criterion.case]]\nid = 'c{number}'\n"
        rubrics["stdin"] += f'{start}stdin = "8 {" ".join(map(str, items))}\\n"\nstdout = "{max(items)}\\n"\n'
        rubrics["calls"] += f'{start}calls = ">>> largest({items}, 8)\\n{max(items)}"\n'
    for name, rubric in rubrics.items():
        write(pack / "cases" / name / "exercise.toml", rubric)
    for number in range(count):
        write(students / f"s{number}" / "largest.c", f"{LARGEST}// {number}\n")


def whole_course(folder: Path, count: int) -> None:
    """Students who hand in all six exercises, cycling through the Python samples, right and wrong."""
    for exercise in (PROJECT / "cases").iterdir():
        sources = sorted(exercise.glob("samples/*/*.py"))
        for number in range(count):
            source = sources[number % len(sources)]
            write(folder / f"s{number}" / source.name, f"{source.read_text()}# {number}\n")


def many_files(folder: Path, count: int) -> None:
    """One student whose program, under no particular name, lies among this many other sources."""
    for number in range(count):
        functions = "".join(f"def f{line}(x):\n    return x + {number}\n" for line in range(30))
        write(folder / "ana" / f"lesson{number}.py", f"import math\n{functions}")
    # With no second student, the folder of the first would be taken for the class.
    for student in ("ana", "bia"):
        write(folder / student / "answer.py", (SAMPLES / "edges" / "hitbox.py").read_text())


def many_exercises(pack: Path, count: int) -> None:
    """A pack of one-case exercises, with two students in `class` who hand in all of them."""
    for number in range(count):
        write(pack / "cases" / f"q{number}" / "a.in", "")
        write(pack / "cases" / f"q{number}" / "a.out", f"{number}\n")
        for student in ("ana", "bia"):
            write(pack / "class" / student / f"q{number}.py", f"print({number})  # {student}\n")


def for_prysk(folder: Path, pairs: list[tuple[str, str]], build: str, run: str) -> None:
    steps = [f"  $ {build or 'true'}\n"]
    for number, (_, out) in enumerate(pairs):
        steps.append(f"  $ {run} < {folder}/hitbox/{number}.in\n  {out}")
    write(folder / "hitbox.t", "".join(steps).replace("{}", '"$STUDENT"'))


def for_check50(folder: Path, pairs: list[tuple[str, str]], python: Path) -> None:
    checks = (
        f'@check50.check()\ndef case{n}():\n    """case {n}"""\n'
        f"    check50.run('{python} hitbox.py').stdin({stdin.strip()!r}, prompt=False)"
        f".stdout({out!r}, regex=False).exit(0)\n"
        for n, (stdin, out) in enumerate(pairs)
    )
    shutil.rmtree(folder / "checks", ignore_errors=True)
    write(folder / "checks" / "__init__.py", "import check50\n" + "".join(checks))
    write(folder / "checks" / ".cs50.yml", "check50: true\n")
