"""Runs right programs bare and under gabarito, and lists each one on which the two disagree.

README.md has the exercise and the format of the files.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
from dataclasses import dataclass, field
from pathlib import Path

HERE = Path(__file__).resolve().parent
INPUTS = ["Ana\n3\n1 2 4\n", "João Pedro\n4\n-10 5 0 20\n", "Bia\n1\n7\n"]
RESULT = 'f"Olá, {name}! Soma = {sum(values)}, média = {sum(values) / count:.2f}"'
REFERENCES = {
    "prompting": (
        'name = input("Nome: ")\n'
        'count = int(input("Quantos: "))\n'
        'values = [int(word) for word in input("Valores: ").split()]\n'
        f"print({RESULT})\n"
    ),
    "silent": (
        "name = input()\n"
        "count = int(input())\n"
        "values = [int(word) for word in input().split()]\n"
        f'print("Nome: Quantos: Valores:", {RESULT})\n'
    ),
}


@dataclass
class Program:
    name: str
    build: str = ""
    run: str = ""
    files: dict = field(default_factory=dict)


def read_programs(path):
    programs, lines = [], None
    for line in path.read_text(encoding="utf-8").splitlines(keepends=True):
        if line.startswith("=== "):
            programs.append(Program(f"{path.stem}-{line[4:].strip()}"))
            lines = None
        elif line.startswith("--- "):
            lines = programs[-1].files[line[4:].strip()] = []
        elif lines is not None:
            lines.append(line)
        elif line.startswith("build: "):
            programs[-1].build = line[7:]
        elif line.startswith("run: "):
            programs[-1].run = line[5:]
    return programs


def as_notebook(text):
    sources = [cell.rstrip("\n").splitlines(keepends=True) for cell in text.split("#%%\n")[1:]]
    cells = [{"cell_type": "code", "metadata": {}, "outputs": [], "source": source} for source in sources]
    return json.dumps({"nbformat": 4, "nbformat_minor": 4, "metadata": {}, "cells": cells})


def save(program, folder):
    for heading, lines in program.files.items():
        name, _, saved_as = heading.partition(" | ")
        options = saved_as.split()
        text = "".join(lines)
        if name.endswith(".ipynb"):
            text = as_notebook(text)
        if "crlf" in options:
            text = text.replace("\n", "\r\n")
        encoding = next((option for option in options if option != "crlf"), "utf-8")
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(text.encode(encoding))


def shell(command, folder, stdin=""):
    environment = {**os.environ, "LC_ALL": "C.UTF-8", "NOTEBOOK": f"{sys.executable} {HERE / 'notebook.py'}"}
    environment["PYTHON"] = sys.executable
    # A Cargo project runs what it built in its own folder.
    environment.pop("CARGO_TARGET_DIR", None)
    return subprocess.run(
        command, shell=True, cwd=folder, env=environment, input=stdin.encode(), capture_output=True, timeout=120
    )


def bare_fault(program, folder, expected):
    """Why the program is not right for its own author, if it is not."""
    save(program, folder)
    built = shell(program.build, folder)
    if built.returncode:
        return built.stderr
    for stdin, stdout in zip(INPUTS, expected):
        ran = shell(program.run, folder, stdin)
        if ran.returncode or ran.stdout != stdout:
            return ran.stdout + ran.stderr
    return None


def make_pack(gabarito, pack, reference):
    cases = [f"[[criterion.case]]\nid = 'c{at}'\nstdin = {json.dumps(stdin)}\n" for at, stdin in enumerate(INPUTS)]
    (pack / "cases/soma").mkdir(parents=True)
    (pack / "reference").mkdir()
    (pack / "cases/soma/exercise.toml").write_text("[[criterion]]\nid = 'all'\npoints = 1\n" + "".join(cases))
    (pack / "reference/soma.py").write_text(reference, encoding="utf-8")
    subprocess.run([*gabarito, "bless", "--pack", pack], check=True, capture_output=True)


def graded_faults(gabarito, desk, programs):
    for program in programs:
        save(program, desk / "class" / program.name)
    faults = []
    for kind, reference in REFERENCES.items():
        make_pack(gabarito, desk / kind, reference)
        assert (desk / kind / "cases/soma/golden/all/c0.reads").exists() == (kind == "prompting")
        for mode in ([], ["--no-warm"]):
            command = [*gabarito, "class", "class", "--pack", kind, "--out", "out", "--format", "json", *mode]
            environment = {**os.environ, "GABARITO_CACHE_DIR": str(desk / "cache")}
            graded = subprocess.run(command, cwd=desk, env=environment, capture_output=True, check=False)
            scores = {row["name"]: row["score"] for row in json.loads(graded.stdout)["submissions"]}
            for program in programs:
                if scores[program.name] != 1:
                    feedback = next((desk / "out/feedback").glob(f"{program.name[:50].rstrip('-')}*.txt"))
                    faults.append((program.name, f"{kind} {mode}\n{feedback.read_text(encoding='utf-8')}"))
    return faults


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("gabarito", help="the binary, or - to run the programs only bare")
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--python", default=sys.executable, help="the interpreter to grade with")
    arguments = parser.parse_args()
    gabarito = [os.path.abspath(arguments.gabarito), "--python", os.path.abspath(arguments.python)]
    programs = [program for path in arguments.files for program in read_programs(path)]
    with tempfile.TemporaryDirectory() as folder:
        desk = Path(folder)
        (desk / "reference.py").write_text(REFERENCES["silent"], encoding="utf-8")
        expected = [shell(f"{sys.executable} reference.py", desk, stdin).stdout for stdin in INPUTS]
        faults = {}
        for program in programs:
            fault = bare_fault(program, desk / "bare" / program.name, expected)
            if fault is not None:
                faults[program.name] = f"bare\n{fault.decode(errors='replace')}"
        if arguments.gabarito != "-":
            for name, fault in graded_faults(gabarito, desk, programs):
                faults.setdefault(name, fault)
    for name, fault in faults.items():
        print(f"DISAGREES {name}: {fault}")
    print(f"{len(programs) - len(faults)} of {len(programs)} agree")
    sys.exit(bool(faults) or not programs)


main()
