"""Prints what the grader needs to know of this interpreter, one fact a line."""

import os
import site
import sys

print(sys.executable)
print(sys.version.split()[0])
print(" ".join(sorted(getattr(sys, "stdlib_module_names", ()))))
print(site.USER_BASE if site.ENABLE_USER_SITE and os.path.isdir(site.USER_SITE or "") else "")
# A package installed with `pip install -e` may lie outside sys.path.
finders = [module for name, module in sys.modules.items() if name.startswith("__editable__")]
editable = [path for finder in finders for path in getattr(finder, "MAPPING", {}).values()]
editable += [path + ".py" for path in editable]
paths = [*filter(os.path.isabs, sys.path), *editable]
standard = os.path.dirname(os.__file__)
print("\t".join(path for path in paths if not path.startswith(standard) or "-packages" in path))
for prefix in (sys.prefix, sys.base_prefix):
    for part in ("bin", "lib", "lib64", "pyvenv.cfg"):
        print(os.path.join(prefix, part))
for path in paths:
    print(path)
