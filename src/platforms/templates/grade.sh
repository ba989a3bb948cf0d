#!/bin/sh
# Grades a submission with the pack beside this script: grade.sh SUBMISSION [OPTIONS]
here=$(CDPATH='' cd -- "$(dirname -- "$0")" && pwd)
binary=$here/gabarito
if [ ! -x "$binary" ] && ! chmod +x "$binary" 2>/dev/null; then
    binary=$(mktemp -d)/gabarito && cp "$here/gabarito" "$binary" && chmod +x "$binary"
fi
if ! "$binary" --version >/dev/null 2>&1; then
    echo "This grader cannot run here, so nothing was graded. It was built for @SYSTEM@;" >&2
    echo "this is $(uname -sm) $(getconf GNU_LIBC_VERSION 2>/dev/null). Run \`gabarito package\` again on a system like this one." >&2
    exit 3
fi
exec "$binary" grade --pack "$here/pack" --all@OPTIONS@ "$@"
