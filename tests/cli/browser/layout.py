"""The address, the search, the filters, and the layout from a phone to paper."""

from common import RIGHT, chromium, expect, gabarito, make_class, write

NAMES = {"soren": "Søren", "lukasz": "Łukasz", "weiss": "Weiß", "d'avila": "D’Ávila"}
PROMPTS = "# padding\n" * 120 + "print(int(input('Number: ')) // 2)\n"
make_class({name: PROMPTS for name in NAMES.values()} | {f"s{n:03}": RIGHT for n in range(120)})
write("class/colon/half.py", "print(': a')")
write("class/rar.rar", "Rar!")
write(
    "out/marks.toml",
    "due = 2026-03-10\n[[student]]\nwho = 's001'\nhanded_in = 2026-03-12T08:00:00\nmarks.'half/style' = 0.5\n",
)
assert gabarito("class", "class", "--out", "out", "--lang", "pt").returncode == 3


def overflows(page):
    return page.evaluate("document.documentElement.scrollWidth > innerWidth")


with chromium() as open_tab:
    page = open_tab("out/index.html")
    rows = page.locator("#students tbody tr:visible")
    heading = page.locator("#desk h1")
    expect(rows.first).to_be_in_viewport()
    for query, name in NAMES.items():
        page.fill("#search", query)
        expect(rows.locator("a")).to_have_text([name])

    # Back, Forward and a reload keep the student, the search and the order.
    page.fill("#search", "s00")
    page.click("[data-sort=name]")
    rows.first.click()
    expect(heading).to_have_text("s009")
    page.go_back()
    expect(rows).to_have_count(10)
    page.go_forward()
    page.reload()
    expect(heading).to_have_text("s009")
    page.keyboard.press("Escape")
    expect(page.locator("#search")).to_have_value("s00")
    expect(rows.first).to_contain_text("s009")

    page.fill("#search", "")
    for tag, count in {"ungraded": 1, "unmarked": 124, "late": 1}.items():
        page.click(f"[data-show={tag}]")
        expect(rows).to_have_count(count)
    expect(rows).to_contain_text("2,5/3,0")
    page.click("[data-show=late]")

    # A row that has the focus is never under the headings.
    rows.last.locator("a").focus()
    for _ in range(40):
        page.keyboard.press("ArrowUp")
        top = page.locator("#students thead th").first.bounding_box()
        assert page.locator(":focus").bounding_box()["y"] >= top["y"] + top["height"]

    page.click("tr[data-student=Søren]")
    expect(page.locator("#desk .command").first).to_contain_text("gabarito diff 'class/Søren' -e half")
    page.evaluate("scrollTo(0, 900)")
    page.keyboard.press("k")
    expect(heading).not_to_have_text("Søren")
    assert page.evaluate("scrollY") == 0
    page.keyboard.press("Escape")
    page.click("tr[data-student=colon]")
    expect(page.locator("#desk .explanations")).to_contain_text("│ : a")
    page.keyboard.press("Escape")

    page.emulate_media(media="print")
    assert page.pdf().count(b"/Type /Page\n") >= 3

    for width in (390, 1920):
        page = open_tab("out/index.html", width)
        status = page.locator("tr[data-student=rar] .status")
        assert not overflows(page)
        assert status.evaluate("cell => cell.scrollWidth <= cell.clientWidth")
        expect(page.locator("#students tbody tr").first).to_be_in_viewport()
        page.click("tr[data-student=Weiß] a")
        hint = page.locator("#desk .prose", has_text="Dica").first.bounding_box()
        assert not overflows(page) and hint["x"] + hint["width"] <= width
        page.evaluate("scrollTo(0, 1500)")
        expect(page.locator("#desk h1")).to_be_in_viewport()
