"""The script that Python is given when a case needs more than running the student's file."""

import sys

hook = sys.modules["gabarito"]
(hook.calls if hook.request["calls"] else hook.program).main()
