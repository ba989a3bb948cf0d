"""Writes a class of 60 with every oddity that real downloads have, as Moodle and as Canvas zips.

Usage: make_class.py SAMPLES_FOLDER. Prints each student's id with their score, or the reason for none.
"""

import io
import json
import sys
import tarfile
import unicodedata
import zipfile
from pathlib import Path


def sample(name):
    return Path(sys.argv[1], name, "hitbox.py").read_text()


RIGHT = "# coração\n" + sample("edges")


def zipped(files, change=lambda info: None):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            info = zipfile.ZipInfo(name)
            change(info)
            archive.writestr(info, content, zipfile.ZIP_DEFLATED)
    return data.getvalue()


def tarred(files, link=None):
    data = io.BytesIO()
    with tarfile.open(fileobj=data, mode="w:gz", compresslevel=1) as archive:
        for name, content in files.items():
            info = tarfile.TarInfo(name)
            info.size = len(content.encode())
            archive.addfile(info, io.BytesIO(content.encode()))
        if link:
            info = tarfile.TarInfo("hitbox.py")
            info.type, info.linkname = tarfile.SYMTYPE, link
            archive.addfile(info)
    return data.getvalue()


def encrypted():
    data = bytearray(zipped({"hitbox.py": RIGHT}))
    data[6] |= 1
    data[data.index(b"PK\x01\x02") + 8] |= 1
    return bytes(data)


def notebook(*cells):
    return json.dumps({"nbformat": 4, "cells": [{"cell_type": "code", "source": cell} for cell in cells]})


def as_link(info):
    info.create_system, info.external_attr = 3, 0o120777 << 16


OUTSIDE = str(Path(sys.argv[1], "edges", "hitbox.py").resolve())
LITTER = {
    "__MACOSX/t/._hitbox.py": "x",
    "t/.DS_Store": "x",
    "t/.git/hitbox.py": "x",
    "t/env/pyvenv.cfg": "",
    "t/env/bin/hitbox.py": "x",
}
ODDITIES = [
    ({"hitbox.py": "\ufeff" + RIGHT}, 4),
    ({"hitbox.py": RIGHT.replace("\n", "\r\n")}, 4),
    ({"hitbox.py": RIGHT.encode("utf-16")}, 4),
    ({"hitbox.py": RIGHT.encode("cp1252")}, 4),
    ({"hitbox.py": ("# coding: latin-1\nassert len('ç') == 1\n" + RIGHT).encode("latin-1")}, 4),
    ({"Hitbox.PY": RIGHT}, 4),
    ({"hitbox (1).py": RIGHT}, 4),
    ({"hitbox-2.py": RIGHT}, 4),
    ({"hitbox.py.txt": RIGHT}, 4),
    ({"t.zip": zipped({"src/deep/hitbox.py": RIGHT})}, 4),
    ({"exercício 'um'.py": RIGHT, "relatório.pdf": "%PDF"}, 4),
    ({"-x.py": RIGHT}, 4),
    ({"hitbox.py": RIGHT, "hitbox copy.py": "x"}, 4),
    ({"hitbox a.py": RIGHT, "hitbox b.py": "x"}, "ambiguous"),
    ({"t.zip": zipped({"t/hitbox.py": RIGHT, **LITTER})}, 4),
    ({"t.tar.gz": tarred({"./t/hitbox.py": RIGHT, **LITTER})}, 4),
    ({"t.zip": zipped({"inner.zip": zipped({"hitbox.py": RIGHT})})}, 4),
    ({"t.zip": zipped({"liXYo/hitbox.py": RIGHT}).replace(b"liXYo", "lição".encode("cp850"))}, 4),
    ({"t.zip": zipped({"hitbox.py": RIGHT})[:-30]}, "corrupt-archive"),
    ({"t.zip": encrypted()}, "encrypted-archive"),
    ({"t.rar": b"Rar!\x1a\x07\x00"}, "unsupported-archive"),
    ({"t.zip": zipped({"hitbox.py": RIGHT, "big": bytes(70 << 20)})}, "too-large"),
    ({"t.tar.gz": tarred({"hitbox.py": RIGHT, "big": "0" * (70 << 20)})}, "too-large"),
    ({"t.zip": zipped({f"{n}.txt": "" for n in range(2001)})}, "too-many-files"),
    ({"hitbox.py": RIGHT + "#" * (2 << 20)}, "too-large"),
    ({"t.zip": zipped({"../../escaped.py": RIGHT})}, "escaping-archive"),
    ({"t.zip": zipped({"hitbox.py": OUTSIDE}, as_link)}, 0),
    ({"t.tar.gz": tarred({}, link=OUTSIDE)}, 0),
    ({"hitbox.py": "import geometry", "geometry.py": RIGHT}, 4),
    ({"main.py": "import geometry", "geometry.py": RIGHT}, 4),
    ({"hitbox.ipynb": notebook(["!pip install x\n", "%cd ."], RIGHT)}, 4),
    ({"Untitled1.ipynb": notebook("%%writefile hitbox.py\n" + RIGHT)}, 4),
    ({"hitbox.py": "print 'MISS'"}, 0),
    ({"hitbox.py": "if:"}, 0),
    ({"hitbox.py": ""}, 0),
    ({"hitbox.py": "%PDF-1.7"}, 0),
    ({"hitbox.py": "import not_installed\n" + RIGHT}, 0),
    ({"hitbox.py": "print('<script>document.title = \"run\"</script>')"}, 0),
    ({"photo.jpg": "x"}, 0),
]
COMMON = [("touching-misses", 3)] * 7 + [("no-final-newline", 3.4)] * 4 + [("one-axis", 2)] * 2 + [("edges", 4)] * 8
STUDENTS = ODDITIES + [({"hitbox.py": f"{sample(name)}# {n}\n"}, score) for n, (name, score) in enumerate(COMMON)]
NAMES = ["=1+1", "<script>document.title='run'<∕script>", unicodedata.normalize("NFD", "José D'Ávila"), "-Ana; @B"]
NAMES += [f"Estudante {n:02}" for n in range(len(NAMES), len(STUDENTS))]

moodle, canvas = {}, {}
for n, (name, (files, _)) in enumerate(zip(NAMES, STUDENTS)):
    for count, (file, content) in enumerate(files.items()):
        moodle[f"{name}_{100 + n}_assignsubmission_file{['/', '_/', '_'][n % 3]}{file}"] = content
        canvas[f"estudante{n:02}{'_LATE' * (n == 5)}_{100 + n}_{900 + count}_{file}"] = content
# A resubmission replaces the first attempt.
canvas["estudante59_159_901_hitbox-1.py"], canvas["estudante59_159_900_hitbox.py"] = RIGHT, "x"
Path("moodle.zip").write_bytes(zipped(moodle))
Path("canvas.zip").write_bytes(zipped(canvas))
print(json.dumps({100 + n: outcome for n, (_, outcome) in enumerate(STUDENTS)}))
