# The script that Python is given when a case needs more than running the student's file. Its globals
# become the student's, so it defines no name, and has no docstring.
__import__("sys").modules["gabarito"].adapter.main()
