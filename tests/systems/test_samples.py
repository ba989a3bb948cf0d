"""The bundled exercises' Python samples get the scores that they declare."""

import re

from desk import PROJECT, Desk


class Samples(Desk):
    def get_their_scores(self, exercise):
        programs = sorted(PROJECT.glob(f"cases/{exercise}/samples/*/*.py"))
        self.assertGreater(len(programs), 2)
        for folder in sorted({program.parent for program in programs}):
            with self.subTest(folder.name):
                declared = re.search(r"(?m)^score = ([\d.]+)", (folder / "sample.toml").read_text("utf-8"))
                self.assertEqual(self.grade(folder)["score"], float(declared[1]))

    def test_concatena(self):
        self.get_their_scores("concatena")

    def test_hitbox(self):
        self.get_their_scores("hitbox")

    def test_krunfo(self):
        self.get_their_scores("krunfo")

    def test_lecker(self):
        self.get_their_scores("lecker")

    def test_sobrinho(self):
        self.get_their_scores("sobrinho")

    def test_war(self):
        self.get_their_scores("war")
