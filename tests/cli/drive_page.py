"""Drives index.html of the generated class in headless Chromium, by keyboard where it can."""

import shutil
from pathlib import Path

from playwright.sync_api import sync_playwright

with sync_playwright() as playwright:
    quiet = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
    browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=quiet)
    page = browser.new_page()
    problems = []
    page.on("pageerror", lambda error: problems.append(error))
    page.on("request", lambda request: request.url.startswith("file:") or problems.append(request.url))
    page.goto(Path("out/index.html").resolve().as_uri())
    rows = page.locator("#students tbody tr:visible")
    assert rows.count() == 60

    def totals():
        return rows.evaluate_all("rows => rows.map(row => Number(row.cells[1].dataset.key))")

    assert totals() != sorted(totals())
    for descending in (False, True):
        page.get_by_role("button", name="total").press("Enter")
        assert totals() == sorted(totals(), reverse=descending)

    def opened(query):
        page.keyboard.press("Escape")
        page.fill("#search", query)
        assert rows.count() == 1, query
        rows.locator("button").press("Enter")
        return page.locator("dialog:visible").inner_text()

    assert "4.0/4.0" in opened("jose avila")
    assert "HIT: 5 0 0 5" in opened("estudante 40")
    assert page.locator("dialog .ActualWord").first.inner_text() == "MISS"
    assert "<script>document.title" in opened("<script>")
    assert "<script>document.title" in opened("estudante 37")
    page.keyboard.press("Escape")

    page.locator("#mistakes summary").first.click()
    assert page.locator("#mistakes summary").first.inner_text().startswith("7 students")
    assert "MISS" in page.locator("#mistakes pre:visible").inner_text()
    backgrounds = set()
    for scheme in ("light", "dark"):
        page.emulate_media(color_scheme=scheme)
        backgrounds.add(page.evaluate("getComputedStyle(document.body).backgroundColor"))
    assert len(backgrounds) == 2
    assert page.title() == "Class results" and not problems, problems
