#!/usr/bin/env python3
"""Classroom 50's entry point: grades the checkout that it is run in, and writes ./result.json."""

import os
import subprocess
import sys
from pathlib import Path

bundle = Path(os.environ.get("CLASSROOM50_BUNDLE_DIR") or Path(__file__).parent).resolve()
# One that the student committed must not outlive a failure of the grader.
Path("result.json").unlink(missing_ok=True)
script = bundle / "gabarito" / "grade.sh"
status = subprocess.call(["sh", str(script), ".", "--report", "classroom50=result.json"])
sys.exit(0 if status in (0, 1) else status)
