"""A scratch folder to run an installed gabarito in. GABARITO names the program, or else PATH has it."""

import json
import os
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

PROJECT = Path(__file__).resolve().parents[2]
GABARITO = os.environ.get("GABARITO") or shutil.which("gabarito")
IS_WINDOWS = os.name == "nt"


class Desk(unittest.TestCase):
    def setUp(self):
        # A space and an accent, as in many a home folder.
        folder = tempfile.TemporaryDirectory(prefix="João Paulo ")
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)
        self.env = {**os.environ, "GABARITO_CACHE_DIR": str(self.folder / ".cache"), "LC_ALL": "C.UTF-8"}
        for name in ("CI", "GITHUB_ACTIONS"):
            self.env.pop(name, None)

    def need(self, program):
        if not shutil.which(program):
            self.assertNotIn("CI", os.environ, f"this test needs {program}")
            self.skipTest(f"it needs {program}")

    def write(self, name, text):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text.encode())

    def start(self, *words):
        command = [GABARITO, *map(str, words)]
        pipe = subprocess.PIPE
        return subprocess.Popen(
            command, cwd=self.folder, env=self.env, stdin=subprocess.DEVNULL, stdout=pipe, stderr=pipe
        )

    def gabarito(self, *words, exits=(0,)):
        """Runs a command, and returns its stdout."""
        with self.start(*words) as process:
            stdout, self.stderr = (data.decode() for data in process.communicate())
        self.assertIn(process.returncode, exits, stdout[-3000:] + self.stderr)
        return stdout

    def grade(self, *words):
        """Returns the submission's part of the report."""
        report = self.gabarito("grade", *words, "--format", "json", exits=(0, 1, 3))
        self.assertTrue(report, self.stderr)
        return json.loads(report)["submissions"][0]

    def exercise(self, case, top=""):
        """Writes a pack whose exercise, `ex`, has this one case."""
        criterion = "[[criterion]]\nid = 'all'\npoints = 1\n[[criterion.case]]\nid = 'a'"
        self.write("cases/ex/exercise.toml", f"format = 1\n{top}\n{criterion}\n{case}\n")

    def gives(self, verdict, source, name="ex.py"):
        """Grades a source on that case, and returns the case's part of the report."""
        self.write(name, source)
        [case] = cases_of(self.grade(name))
        self.assertEqual(case["verdict"], verdict, case)
        return case


def cases_of(submission):
    criteria = [criterion for exercise in submission["exercises"] for criterion in exercise["criteria"]]
    return [case for criterion in criteria for case in criterion["cases"]]
