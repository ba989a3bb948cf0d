#!/bin/sh
# The grader is the text at the end of this script: VPL sends every other execution file when a
# student presses Run. It is unpacked into a dot folder, which is never taken for the submission.
rm -rf .gabarito
sed '1,/^exit$/d' "$0" | base64 -d | tar -xzf -
[ -f vpl_environment.sh ] && . ./vpl_environment.sh
rm -f vpl_execution
# VPL adds up the memory of all processes, and allows 128 MiB by default: two jobs fit.
cat >vpl_execution <<END
#!/bin/sh
export VPL_GRADEMIN="\${VPL_GRADEMIN:-$VPL_GRADEMIN}" VPL_GRADEMAX="\${VPL_GRADEMAX:-$VPL_GRADEMAX}"
rm -f vpl_evaluate.sh
sh .gabarito/grade.sh . --no-cache --jobs 2 --format vpl
status=\$?
[ "\$status" -le 1 ] || exit "\$status"
END
chmod +x vpl_execution
exit
