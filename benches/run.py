"""Times gabarito beside a bare loop and its peers. See docs/speed.md."""

import argparse
import json
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import memory
import programs as made_up
import work
from classes import CLASSES, PLAIN_PYTHON, Class

TARGET = Path(os.environ.get("CARGO_TARGET_DIR", work.PROJECT / "target")).resolve()
HOME = TARGET / "bench"
GABARITO, BARE = TARGET / "release" / "gabarito", HOME / "bare"
PYTHON, PEERS = HOME / "clean" / "bin" / "python3", HOME / "peers" / "bin"
PYTHON_WITH_PACKAGES = HOME / "packages" / "bin" / "python3"
CASES = 50

# A contender does the work once, and returns the runs that passed and its peak memory in KiB.
Contender = Callable[[], tuple[int, int]]


def prepare() -> None:
    HOME.mkdir(parents=True, exist_ok=True)
    steps: list[list[object]] = [
        ["cargo", "build", "--release", "--quiet"],
        ["rustc", "-O", "--edition=2024", "-o", BARE, "benches/bare.rs"],
        [sys.executable, "-m", "venv", "--without-pip", PYTHON.parent.parent],
    ]
    if not (PEERS / "check50").exists():
        steps.append([sys.executable, "-m", "venv", PEERS.parent])
        steps.append([PEERS / "pip", "install", "-q", "prysk", "online-judge-tools", "check50", "setuptools"])
    if not PYTHON_WITH_PACKAGES.exists():
        steps.append([sys.executable, "-m", "venv", HOME / "packages"])
        steps.append([PYTHON_WITH_PACKAGES, "-m", "pip", "install", "-q", "numpy", "pandas"])
    for step in steps:
        subprocess.run(list(map(str, step)), cwd=work.PROJECT, check=True)


def run(command: list[object], cwd: Path | None = None, **env: object) -> tuple[str, int]:
    """The output of a command, and the peak memory of its largest process."""
    environment = {**os.environ, **{name: str(value) for name, value in env.items()}}
    with tempfile.TemporaryFile("w+") as output:
        child = subprocess.Popen(list(map(str, command)), cwd=cwd, env=environment, stdout=output, stderr=output)
        _, status, usage = os.wait4(child.pid, 0)
        child.returncode = status
        output.seek(0)
        return output.read(), usage.ru_maxrss


def gabarito(desk: Path, submissions: Path, *options: object, python: Path = PYTHON) -> Contender:
    def contend() -> tuple[int, int]:
        report = desk / "out" / "report.json"
        single = ["grade", submissions, "--report", f"json={report}"]
        command = single if submissions.is_file() else ["class", submissions, "--out", report.parent]
        report.unlink(missing_ok=True)
        common = ["-j2", "--python", python, "--sandbox", "require"]
        _, peak = run([GABARITO, *command, *common, *options], desk, GABARITO_CACHE_DIR=desk / "cache")
        with report.open("rb") as file:
            return sum(chunk.count(b'"verdict":"pass"') for chunk in whole_cases(file.read)), peak

    return contend


def whole_cases(read: Callable[[int], bytes]) -> Iterator[bytes]:
    """A report in pieces that end at a brace. Read whole, its size would count as the next child's memory."""
    rest = b""
    while chunk := read(1 << 16):
        whole, _, rest = (rest + chunk).rpartition(b"}")
        yield whole


def bare(desk: Path, programs: list[Path], build: str, start: str) -> Contender:
    def contend() -> tuple[int, int]:
        commands = [command.replace(" ", "\n") for command in (build, start)]
        output, peak = run([BARE, desk / "hitbox", *commands, *(program.parent for program in programs)])
        return int(output), peak

    return contend


def peers(desk: Path, programs: list[Path]) -> dict[str, Contender]:
    """Each takes one submission at a time, so two are run at once."""
    # oj asks for updates as it starts, which would time the network.
    can_unplug = shutil.which("unshare") and subprocess.call(["unshare", "-rn", "true"]) == 0
    offline = ["unshare", "-rn"] if can_unplug else []

    def prysk(program: Path) -> tuple[int, int]:
        output, peak = run([PEERS / "prysk", desk / "hitbox.t"], STUDENT=program.parent)
        return CASES * ("1 tests, 0 skipped, 0 failed" in output), peak

    def oj(program: Path) -> tuple[int, int]:
        output, peak = run([*offline, PEERS / "oj", "test", "-c", f"{PYTHON} {program}", "-d", desk / "hitbox"])
        return output.count("[SUCCESS] AC"), peak

    def check50(program: Path) -> tuple[int, int]:
        results = program.parent.with_suffix(".json")
        options = ["--dev", desk / "checks", "-o", "json", "--output-file", results]
        _, peak = run([*offline, PEERS / "check50", *options], program.parent)
        passed = sum(check["passed"] is True for check in json.loads(results.read_text())["results"])
        results.unlink()
        return passed, peak

    def everyone(grade: Callable[[Path], tuple[int, int]]) -> Contender:
        def contend() -> tuple[int, int]:
            with ThreadPoolExecutor(2) as pool:
                passed, peaks = zip(*pool.map(grade, programs))
            return sum(passed), max(peaks)

        return contend

    return {"prysk": everyone(prysk), "oj test": everyone(oj), "check50 --dev": everyone(check50)}


def race(title: str, rounds: int, contenders: dict[str, tuple[Contender, int | None]]) -> None:
    """Interleaves the contenders, checks what each passed, and prints medians against the first."""
    times: dict[str, list[float]] = {name: [] for name in contenders}
    peaks = dict.fromkeys(contenders, 0)
    for _ in range(rounds):
        for name, (contend, expected) in contenders.items():
            started = time.perf_counter()
            passed, peak = contend()
            times[name].append(time.perf_counter() - started)
            peaks[name] = max(peaks[name], peak)
            if not passed or expected not in (None, passed):
                sys.exit(f"{name} passed {passed} runs, not {expected}")
    print(f"\n{title}")
    base = statistics.median(next(iter(times.values())))
    for name, seconds in times.items():
        median, spread = statistics.median(seconds), f"({min(seconds):.3f} to {max(seconds):.3f})"
        print(f"  {name:20}{median:9.3f} s {spread:22}{median / base:8.3f}x{peaks[name] / 1024:7.0f} MiB", flush=True)


def growth(desk: Path, rounds: int) -> None:
    work.cases(desk / "hitbox", 1)
    files: dict[str, tuple[Contender, int | None]] = {}
    for count in (100, 1000):
        folder = desk / f"files{count}"
        work.many_files(folder, count)
        files[f"{count} files"] = (gabarito(desk, folder, "-e", desk / "hitbox", "--no-cache"), 2)
    race("A growing submission", rounds, files)
    exercises: dict[str, tuple[Contender, int | None]] = {}
    for count in (20, 200):
        pack = desk / f"pack{count}"
        work.many_exercises(pack, count)
        exercises[f"{count} exercises"] = (gabarito(desk, pack / "class", "--pack", pack, "--no-cache"), 2 * count)
    race("A growing pack x 2 students", rounds, exercises)


def calls(desk: Path, rounds: int) -> None:
    contenders: dict[str, tuple[Contender, int | None]] = {}
    work.stdin_and_calls(desk / "pack", desk / "class", CASES, 30)
    for exercise in ("stdin", "calls"):
        options = ["--pack", desk / "pack", "-e", exercise, "--no-cache"]
        contenders[exercise] = (gabarito(desk, desk / "class", *options), 30 * CASES)
    race(f"30 C submissions x {CASES} cases", rounds, contenders)


def similar(desk: Path, rounds: int) -> None:
    def finder(folder: Path) -> Contender:
        def contend() -> tuple[int, int]:
            output, peak = run([GABARITO, "similar", folder, "--format", "json"], desk)
            first = json.loads(output)["pairs"][0]
            return int((first["a"], first["b"]) == ("copy", "s0")), peak

        return contend

    classes: dict[str, tuple[Contender, int | None]] = {}
    for count in (1000, 10000):
        made_up.write_class(desk / str(count), "c", count - 1, ["rename", "while", "dead"])
        classes[f"{count} submissions"] = (finder(desk / str(count)), 1)
    race("Similar work, in C programs of over 100 lines", rounds, classes)


def a_class(desk: Path, rounds: int, row: str, students: Class) -> None:
    python = PYTHON_WITH_PACKAGES if students.needs_packages else PYTHON
    start = students.run.replace("python3", str(python))
    pairs = work.cases(desk / "hitbox", CASES)
    # The others build beside the sources, so they have a copy of their own.
    theirs = work.submissions(desk / "theirs", students.students, [students.source], students.head)
    ours = work.submissions(desk / "class", students.students, [students.source], students.head)
    submitted = ours[0] if len(ours) == 1 else desk / "class"
    work.for_prysk(desk, pairs, students.build, start)
    work.for_check50(desk, pairs, python)

    contenders = {
        "bare loop": bare(desk, theirs, students.build, start),
        "gabarito": gabarito(desk, submitted, "-e", desk / "hitbox", "--no-cache", python=python),
    }
    for name, peer in peers(desk, theirs).items():
        # prysk is the fastest of them.
        if name == "prysk" or row == "peers":
            contenders[name] = peer
    runs = students.students * CASES
    race(f"{row}: {students.students} x {CASES} cases", rounds, {name: (it, runs) for name, it in contenders.items()})
    print(f"  all of gabarito's processes: {memory.peak_mib(contenders['gabarito']):.0f} MiB", flush=True)


def all_peers(desk: Path, rounds: int) -> None:
    a_class(desk, rounds, "peers", CLASSES["python"])


def regrade(desk: Path, rounds: int) -> None:
    work.cases(desk / "hitbox", CASES)
    work.submissions(desk / "class", 30, [PLAIN_PYTHON])
    again = gabarito(desk, desk / "class", "-e", desk / "hitbox")

    def first() -> tuple[int, int]:
        for folder in ("cache", "out"):
            shutil.rmtree(desk / folder, ignore_errors=True)
        return again()

    first()
    race(f"regrade: 30 x {CASES} cases", rounds, {"unchanged": (again, 30 * CASES), "first run": (first, 30 * CASES)})


def scale(desk: Path, rounds: int) -> None:
    work.cases(desk / "hitbox", 10)
    sources = [PLAIN_PYTHON, PLAIN_PYTHON, work.SAMPLES / "one-axis" / "hitbox.py"]
    classes: dict[str, tuple[Contender, int | None]] = {}
    for size in (300, 3000):
        work.submissions(desk / str(size), size, sources)
        classes[f"{size} submissions"] = (gabarito(desk, desk / str(size), "-e", desk / "hitbox", "--no-cache"), None)
    race("A growing class x 10 cases, a third of it wrong", rounds, classes)


def course(desk: Path, _rounds: int) -> None:
    work.whole_course(desk / "class", 100)
    race("100 students x six exercises", 1, {"gabarito": (gabarito(desk, desk / "class"), None)})


OTHER_ROWS = {
    "peers": all_peers,
    "calls": calls,
    "regrade": regrade,
    "scale": scale,
    "growth": growth,
    "similar": similar,
    "course": course,
}


def main() -> None:
    rows = [*CLASSES, *OTHER_ROWS]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rows", nargs="*", default=rows, help=f"any of {', '.join(rows)}")
    parser.add_argument("--rounds", type=int, default=3)
    arguments = parser.parse_args()
    if unknown := set(arguments.rows) - set(rows):
        parser.error(f"unknown rows: {', '.join(unknown)}")
    prepare()
    for row in arguments.rows:
        with tempfile.TemporaryDirectory() as desk:
            if row in CLASSES:
                a_class(Path(desk), arguments.rounds * (5 if row == "one" else 1), row, CLASSES[row])
            else:
                OTHER_ROWS[row](Path(desk), arguments.rounds)


main()
