"""Makes up a class that solves one task, and disguised copies, for `gabarito similar`.

Each step of the task has a few ways to write it, and each student picks their own. So the honest
programs have much in common, as real ones do. They are only ever read, never run.

Usage: programs.py FOLDER ENDING COUNT [DISGUISE...]. The student `copy` has the work of `s0`.
"""

import json
import random
import sys
from dataclasses import dataclass
from pathlib import Path

FUNCTIONS = 6
STEPS = 8
WAYS = 4
USUAL_NAMES = ["total", "count", "value", "result", "n", "x", "best", "size"]
OTHER_NAMES = ["soma", "conta", "valor", "resposta"]
HEADINGS = {
    "py": "def {name}({0}, {1}, {2}, {3}):",
    "c": "int {name}(int {0}, int {1}, int {2}, int {3}) {{",
    "java": "static int {name}(int {0}, int {1}, int {2}, int {3}) {{",
    "rs": "fn {name}(mut {0}: i32, mut {1}: i32, mut {2}: i32, mut {3}: i32) -> i32 {{",
}
FOR_LOOPS = {"py": "for i in range({}):", "rs": "for i in 0..{} {{"}
DECLARATIONS = {"py": "{}", "rs": "let mut {};"}


@dataclass
class Step:
    """An assignment, maybe under an `if` or in a loop. `{0}` to `{3}` stand for the variables."""

    assignment: str
    condition: str
    bound: str


def draw_step(draw: random.Random) -> Step:
    def term() -> str:
        return f"{{{draw.randrange(4)}}}" if draw.random() < 0.7 else str(draw.choice([1, 2, 3, 10]))

    value = term() + "".join(f" {draw.choice('+-*%')} {term()}" for _ in range(draw.randint(1, 3)))
    assignment = f"{{{draw.randrange(4)}}} {draw.choice(['=', '+=', '-='])} {value}"
    kind = draw.choice(["plain", "if", "loop"])
    condition = f"{term()} {draw.choice(['<', '>=', '=='])} {term()}"
    return Step(assignment, condition * (kind == "if"), term() * (kind == "loop"))


def lines_of(step: Step, language: str, disguises: list[str]) -> list[str]:
    is_python = language == "py"
    end, close = ("", []) if is_python else (";", ["}"])
    header = "{} {}:" if is_python else "{} ({}) {{{{"
    body = [f"    {step.assignment}{end}"]
    closing = [it * 2 for it in close]
    if step.condition:
        return [header.format("if", step.condition), *body, *closing]
    if not step.bound:
        return [step.assignment + end]
    if "while" in disguises:
        start = DECLARATIONS.get(language, "int {};").format("i = 0")
        increment = "i++" if language in ("c", "java") else "i += 1"
        return [start, header.format("while", f"i < {step.bound}"), *body, f"    {increment}{end}", *closing]
    loop = FOR_LOOPS.get(language, "for (int i = 0; i < {}; i++) {{").replace("{{", "{{{{").format(step.bound)
    return [loop, *body, *closing]


def function(name: str, steps: list[Step], names: list[str], language: str, disguises: list[str]) -> str:
    lines = []
    for number, step in enumerate(steps):
        if "comments" in disguises:
            lines.append(f"{'#' if language == 'py' else '//'} now comes part {number} of {name}")
        if "dead" in disguises and number % 2:
            lines.append(DECLARATIONS.get(language, "int {};").format(f"unused{number} = {number + 40} * 7"))
        lines += lines_of(step, language, disguises)
    lines.append("return {0}" + ";" * (language != "py"))
    body = "".join(f"    {line.format(*names)}\n" for line in lines)
    text = f"{HEADINGS[language].format(*names, name=name)}\n{body}" + "}\n" * (language != "py")
    if "layout" in disguises:
        return text.replace("    ", "\t").replace(" = ", "=").replace(" {\n", "\n{\n").replace("\n", "\n\n")
    return text


def program(student: int, ending: str, disguises: list[str]) -> str:
    language = {"cpp": "c", "ipynb": "py"}.get(ending, ending)
    task, own = random.Random("task"), random.Random(student)
    names = own.sample(USUAL_NAMES, 4)
    functions = []
    for number in range(FUNCTIONS):
        steps = [own.choice([draw_step(task) for _ in range(WAYS)]) for _ in range(STEPS)]
        if "rename" in disguises:
            functions.append(function(f"parte{number}", steps, OTHER_NAMES, language, disguises))
        else:
            functions.append(function(f"part{number}", steps, names, language, disguises))
    if "reorder" in disguises:
        functions.reverse()
    if ending == "ipynb":
        return json.dumps({"nbformat": 4, "cells": [{"cell_type": "code", "source": it} for it in functions]})
    text = "\n".join(functions)
    return f"class Work {{\n{text}}}\n" if ending == "java" else text


def write_class(folder: Path, ending: str, count: int, disguises: list[str]) -> None:
    folder.mkdir(parents=True)
    for student in range(count):
        (folder / f"s{student}.{ending}").write_text(program(student, ending, []))
    (folder / f"copy.{ending}").write_text(program(0, ending, disguises))


if __name__ == "__main__":
    write_class(Path(sys.argv[1]), sys.argv[2], int(sys.argv[3]), sys.argv[4:])
