"""The classes that are timed beside the bare loop: their program, and how a shell script would grade it."""

from dataclasses import dataclass
from pathlib import Path

import work

OWN_SAMPLES = Path(__file__).resolve().parent / "samples"
PLAIN_PYTHON = work.SAMPLES / "edges" / "hitbox.py"
# The others get the options that gabarito gives its JVMs, so that none of the gain comes from those.
JVM_OPTIONS = "-XX:+UseSerialGC -XX:TieredStopAtLevel=1 -XX:-UsePerfData"
JAVAC_OPTIONS = JVM_OPTIONS.replace("-XX", "-J-XX")


@dataclass
class Class:
    students: int
    source: Path
    # In these commands `{}` is the student's folder.
    build: str = ""
    run: str = "python3 {}/hitbox.py"
    # Lines to put before the source.
    head: str = ""
    needs_packages: bool = False


CLASSES = {
    "python": Class(20, PLAIN_PYTHON),
    "imports": Class(20, PLAIN_PYTHON, head="import random, re, json, dataclasses\n"),
    "pandas": Class(4, OWN_SAMPLES / "hitbox.py", needs_packages=True),
    "c": Class(
        30,
        work.SAMPLES / "in-c" / "hitbox.c",
        build="cc -O1 -pipe -o {}/program {}/hitbox.c -lm -pthread",
        run="{}/program",
    ),
    "cpp": Class(
        30,
        OWN_SAMPLES / "hitbox.cpp",
        build="c++ -std=gnu++17 -O1 -pipe -o {}/program {}/hitbox.cpp -pthread",
        run="{}/program",
    ),
    "java": Class(
        8,
        OWN_SAMPLES / "Hitbox.java",
        build=f"javac {JAVAC_OPTIONS} -proc:none {{}}/Hitbox.java",
        run=f"java {JVM_OPTIONS} -cp {{}} Hitbox",
    ),
    "one": Class(1, PLAIN_PYTHON),
}
