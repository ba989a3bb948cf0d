"""Marks a class by keyboard, beside a second tab, an editor, a regrade and a kill."""

import json
import time
from pathlib import Path

from common import FAILS_ON_ZERO, RIGHT, chromium, expect, gabarito, make_class, serving, write

MARKS = Path("out/marks.toml")
HOSTILE = '</textarea><img src=x onerror="document.title=1">'

make_class({"ana": FAILS_ON_ZERO, "bia": FAILS_ON_ZERO, "caio": f"{FAILS_ON_ZERO}# {HOSTILE}\n", "davi": RIGHT})
write("class/eva/half a.py", RIGHT)
write("class/eva/half b.py", "print(input())")
write(MARKS, "format = 1\n# Agreed at the staff meeting.\n")


def grade():
    return gabarito("class", "class", "--out", "out")


def results():
    return {it["name"]: it for it in json.loads(Path("out/report.json").read_text())["submissions"]}


def until(is_so):
    for _ in range(600):
        if is_so():
            return
        time.sleep(0.05)
    raise AssertionError(MARKS.read_text())


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def arrives_at(page, name):
    expect(page.locator("#desk h1")).to_have_text(name)


assert grade().returncode == 3
with chromium() as open_tab:
    with serving() as url:
        page = open_tab(url)
        style = page.get_by_label("half/style")
        press(page, "n")
        arrives_at(page, "ana")
        expect(page.locator(".fault code")).to_have_text("print(n * n // (2 * n))")
        press(page, "l", "Enter")
        page.keyboard.type("What if n is 0?")
        press(page, "Escape", "Escape", "m", "ArrowUp")
        page.keyboard.type("1,5\n7\n")
        expect(page.locator(".unsaved")).to_contain_text("The maximum is 1.0.")
        press(page, "Control+Enter")
        expect(style).to_be_focused()
        press(page, "Control+a")
        page.keyboard.type("1\n" + HOSTILE)
        expect(page.locator(".standing")).to_contain_text("Total: 2.5 of 3.0")
        expect(page.locator(".unsaved")).to_have_count(0)

        # The override and a comment go to those with the same mistake, and the manual mark does not.
        press(page, "Escape", "g", "Control+a")
        page.keyboard.type("Try zero.")
        press(page, "Control+Enter")
        expect(page.locator("#toast")).to_have_text("Given to 2 students.")
        press(page, "n")
        arrives_at(page, "bia")
        expect(page.get_by_label("half/half")).to_have_value("1.5")
        page.keyboard.type(".5\n\nwhat")
        press(page, "ArrowDown", "Enter", "Control+Enter")
        arrives_at(page, "caio")
        until(
            lambda: (
                results()["bia"]["comment"] == "Try zero.\nWhat if n is 0?" if "comment" in results()["bia"] else False
            )
        )

        # A second tab changes the value that this one is typing in.
        other = open_tab(url + "#student=caio")
        page.bring_to_front()
        press(page, "m")
        page.keyboard.type("0.25")
        other.get_by_label("half/style").fill("0.75")
        press(other, "Enter")
        until(lambda: "0.75" in MARKS.read_text())
        press(page, "Enter")
        expect(page.locator(".unsaved")).to_contain_text("changed elsewhere, to “0.75”")
        page.get_by_text("Save mine").click()
        press(other, "Escape")
        expect(other.get_by_label("half/style")).to_have_value("0.25")
        other.close()

        # Marks that an editor has broken are left alone, and what is typed waits for them.
        whole = MARKS.read_text()
        write(MARKS, whole + "\n[[student]\n")
        expect(page.locator("#file-trouble")).to_contain_text("marks.toml")
        page.fill("#comment", "Typed meanwhile.")
        expect(page.locator(".unsaved")).to_contain_text("Typed meanwhile.")
        assert MARKS.read_text() == whole + "\n[[student]\n"
        write(MARKS, whole + "\n[[student]]\nwho = 'davi' # by hand\nmarks.'half/style' = 1\n")
        page.get_by_text("Save mine").click()
        expect(page.locator(".unsaved")).to_have_count(0)

        # An editor that was left open writes back what it had.
        latest = MARKS.read_text()
        write(MARKS, whole)
        expect(page.locator("#file-trouble")).to_contain_text("had saved for caio")
        assert Path("out/marks.before-edit-1.toml").read_text() == latest
        write(MARKS, latest)

        # A regrade with new code, while the server runs.
        write("class/davi/half.py", RIGHT + "# again\n")
        until(lambda: results()["davi"]["score"] == 3)
        assert "davi: The code of half has changed" in grade().stderr
        page.goto(url + "#student=davi")
        page.get_by_text("My marks still hold").click()
        expect(page.locator("#desk .notice")).to_have_count(0)

        press(page, "n")
        arrives_at(page, "eva")
        page.get_by_label("File to grade").select_option("half a.py")
        style.fill("0")
        press(page, "Enter")
        expect(page.locator(".rubric .score").last).to_contain_text("0.0")
        assert page.title() == "eva"

    page.fill("#comment", "After the kill.")
    expect(page.locator(".unsaved")).to_contain_text("After the kill.")

regrade = grade()
assert regrade.returncode == 0 and "warning" not in regrade.stderr, regrade.stderr
final = results()
assert {name: it["score"] for name, it in final.items()} == {"ana": 2.5, "bia": 2, "caio": 1.75, "davi": 3, "eva": 2}
assert final["ana"]["comment"] == HOSTILE and final["caio"]["comment"] == "Typed meanwhile."
assert final["ana"]["line_comments"] == [{"file": "half.py", "line": 2, "comment": "What if n is 0?"}]
assert "# Agreed at the staff meeting." in MARKS.read_text() and "# by hand" in MARKS.read_text()
with chromium() as open_tab:
    expect(open_tab("out/feedback/ana.html").locator(".remark")).to_have_text([HOSTILE, "What if n is 0?"])
