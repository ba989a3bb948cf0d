#!/bin/sh
# Add the students' language here if it is not Python: gcc, g++ or default-jdk.
set -e
command -v python3 >/dev/null || { apt-get update && apt-get install -y python3; }
source=${AUTOGRADER_ROOT:-/autograder}/source
chmod -R go-rwx "$source"
# If the grader cannot start here, building the image fails, and not the first submission.
sh "$source/gabarito/grade.sh" --help >/dev/null
