#!/bin/sh
# Add the students' language here if it is not Python: gcc, g++ or default-jdk.
set -e
command -v python3 >/dev/null || { apt-get update && apt-get install -y python3; }
chmod -R go-rwx "${AUTOGRADER_ROOT:-/autograder}/source"
