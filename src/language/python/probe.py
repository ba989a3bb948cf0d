"""Prints what the grader needs to know of this interpreter, one fact a line."""

import os
import site
import sys

print(sys.executable)
print(sys.version.split()[0])
print(" ".join(sorted(getattr(sys, "stdlib_module_names", ()))))
print(site.USER_BASE if site.ENABLE_USER_SITE and os.path.isdir(site.USER_SITE or "") else "")
for prefix in (sys.prefix, sys.base_prefix):
    for part in ("bin", "lib", "lib64", "pyvenv.cfg"):
        print(os.path.join(prefix, part))
for path in filter(os.path.isabs, sys.path):
    print(path)
