"""Reads index.html of the generated class, by keyboard where it can."""

from common import chromium, expect

with chromium() as open_tab:
    page = open_tab("out/index.html")
    rows = page.locator("#students tbody tr:visible")
    assert rows.count() == 60

    def totals():
        return rows.evaluate_all("rows => rows.map(row => Number(row.cells[1].dataset.key))")

    assert totals() != sorted(totals())
    for descending in (False, True):
        page.get_by_role("button", name="total").press("Enter")
        assert totals() == sorted(totals(), reverse=descending)

    def opened(query):
        page.keyboard.press("/")
        expect(page.locator("#search")).to_be_focused()
        page.keyboard.type(query)
        assert rows.count() == 1, query
        page.keyboard.press("Enter")
        return page.locator("#desk:visible").inner_text()

    assert "Total: 4.0 of 4.0" in opened("jose avila")
    assert "HIT: 5 0 0 5" in opened("estudante 40")
    assert page.locator("#desk .ActualWord").first.inner_text() == "MISS"
    assert "intersection" in page.locator(".rubric").inner_text()
    assert page.locator("#desk .listing .key").count() > 0
    assert page.locator("#desk :is(input, textarea)").count() == 0
    assert "<script>document.title" in opened("<script>")
    assert "print('<script>document.title" in opened("estudante 37")
    page.keyboard.press("Escape")

    page.locator(".top-mistakes a").first.click()
    assert page.locator("#mistakes summary").first.inner_text().startswith("7 students")
    assert "MISS" in page.locator("#mistakes pre:visible").first.inner_text()
    backgrounds = set()
    for scheme in ("light", "dark"):
        page.emulate_media(color_scheme=scheme)
        backgrounds.add(page.evaluate("getComputedStyle(document.body).backgroundColor"))
    assert len(backgrounds) == 2
    assert page.title() == "Class results"
