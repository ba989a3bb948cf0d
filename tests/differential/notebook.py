"""Runs a notebook's cells in IPython, as Run All does: notebook.py NOTEBOOK

As in Jupyter, the value of a cell's last line is not part of what the program prints.
"""

import json
import os
import sys
import tempfile

os.environ["IPYTHONDIR"] = tempfile.mkdtemp(dir=".", prefix=".ipython")

from IPython.core.interactiveshell import InteractiveShell  # noqa: E402

with open(sys.argv[1], encoding="utf-8") as file:
    cells = ["".join(cell["source"]) for cell in json.load(file)["cells"]]
sys.path[0] = os.getcwd()
shell = InteractiveShell.instance(ast_node_interactivity="none")
for cell in cells:
    if not shell.run_cell(cell).success:
        sys.exit(1)
