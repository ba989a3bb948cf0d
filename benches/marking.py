"""Times the marking page of 1,000 students in Chromium. See docs/speed.md.

It needs the release build, Chromium and Playwright.
"""

import os
import shutil
import statistics
import subprocess
import tempfile
from pathlib import Path

import work
from playwright.sync_api import Page, sync_playwright

GABARITO = Path(os.environ.get("CARGO_TARGET_DIR", work.PROJECT / "target")).resolve() / "release" / "gabarito"
STUDENTS = 1000
ROUNDS = 40
# Every other pause is long enough for the server to be writing the outputs at the next key.
PAUSES_MILLISECONDS = (200, 1100)

# Notes the time from the next key to the first frame in which the element has another text.
STOPWATCH = """selector => {
  const text = () => document.querySelector(selector)?.textContent;
  const before = text();
  window.lap = new Promise((resolve) => addEventListener("keydown", ({ timeStamp }) => {
    const look = () => text() === before
      ? requestAnimationFrame(look)
      : setTimeout(() => resolve(performance.now() - timeStamp));
    requestAnimationFrame(look);
  }, { once: true, capture: true }));
}"""


def grade_a_marked_class(desk: Path) -> None:
    """Copies of three programs are quick to grade, and the page does as much for each."""
    samples = ["edges", "touching-misses", "one-axis"]
    for number in range(STUDENTS):
        shutil.copytree(work.SAMPLES / samples[number % len(samples)], desk / "class" / f"s{number}")
    entries = (
        f'[[student]]\nwho = "s{n}"\ncomment = "Comment {n}."\nmarks."hitbox/detect" = 1\n' for n in range(STUDENTS)
    )
    work.write(desk / "out" / "marks.toml", "".join(entries))
    subprocess.run(
        [GABARITO, "class", "class", "-e", "hitbox", "--out", "out"], cwd=desk, check=True, capture_output=True
    )


def time_key(page: Page, key: str, changes: str) -> float:
    page.evaluate(STOPWATCH, changes)
    page.keyboard.press(key)
    return float(page.evaluate("Promise.race([lap, new Promise((_, fail) => setTimeout(fail, 10000))])"))


def time_marking(page: Page) -> dict[str, list[float]]:
    times: dict[str, list[float]] = {"open a student": [], "save a mark": []}
    for number in range(ROUNDS):
        times["open a student"].append(time_key(page, "j", "#desk h1"))
        page.keyboard.type("m0.5")
        times["save a mark"].append(time_key(page, "Enter", ".standing b"))
        page.keyboard.press("Escape")
        page.wait_for_timeout(PAUSES_MILLISECONDS[number % 2])
    return times


def main() -> None:
    with tempfile.TemporaryDirectory() as desk, sync_playwright() as playwright:
        grade_a_marked_class(Path(desk))
        with subprocess.Popen([GABARITO, "mark", "out", "--no-open"], cwd=desk, stdout=subprocess.PIPE) as server:
            try:
                assert server.stdout
                quiet = ["--disable-background-networking", "--disable-component-update"]
                page = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=quiet).new_page()
                page.goto(server.stdout.readline().decode().strip() + "#student=s0")
                page.wait_for_timeout(3000)
                times = time_marking(page)
            finally:
                server.terminate()
    for name, laps in times.items():
        print(f"{name:16} median {statistics.median(laps):5.0f} ms, slowest {max(laps):5.0f} ms")


main()
