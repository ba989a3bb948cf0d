"""A headless Chromium that notes every error and outside request, and a class to show in it."""

import os
import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

expect.set_options(timeout=20_000)

RUBRIC = """format = 1
[[criterion]]
id = "half"
points = 2
[[criterion.case]]
id = "even"
stdin = "8\\n"
stdout = "4\\n"
[[criterion.case]]
id = "zero"
stdin = "0\\n"
stdout = "0\\n"
[[criterion]]
id = "style"
points = 1
manual = true
"""
RIGHT = "n = int(input())\nprint(n // 2)\n"
FAILS_ON_ZERO = "n = int(input())\nprint(n * n // (2 * n))\n"


def write(path, text):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Path(path).write_text(text)


def gabarito(*arguments):
    return subprocess.run([os.environ["GABARITO"], *arguments], capture_output=True, text=True, check=False)


def make_class(programs):
    write("cases/half/exercise.toml", RUBRIC)
    for name, program in programs.items():
        write(f"class/{name}/half.py", program)


@contextmanager
def serving():
    """Gives the address of `gabarito mark`, and then kills it with no chance to clean up."""
    server = subprocess.Popen([os.environ["GABARITO"], "mark", "out", "--no-open"], stdout=subprocess.PIPE, text=True)
    try:
        yield server.stdout.readline().strip()
    finally:
        server.kill()
        server.wait()


@contextmanager
def chromium():
    """Gives a function that opens an address, or a file, in a new tab."""
    problems = []
    with sync_playwright() as playwright:
        quiet = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=quiet)

        def open_tab(address, width=1280):
            page = browser.new_page(viewport={"width": width, "height": 720})
            page.on("pageerror", lambda error: problems.append(error))
            local = ("file:", "data:", "http://127.0.0.1:")
            page.on("request", lambda request: request.url.startswith(local) or problems.append(request.url))
            page.goto(address if "://" in address else Path(address).resolve().as_uri())
            return page

        yield open_tab
    assert not problems, problems
