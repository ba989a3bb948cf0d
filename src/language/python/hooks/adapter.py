# The script that Python is given when a case needs more than running the student's file. It calls
# `main` in program.py or calls.py, whichever sitecustomize.py loaded last.
#
# Its globals become the student's, so it defines no name, and has no docstring.
__import__("sys").modules["gabarito"].adapter.main()
