#!/bin/sh
# The grader is unpacked into a dot folder, which is never taken for part of the submission.
if [ -f gabarito.tar.gz ]; then
    rm -rf .gabarito && tar -xzf gabarito.tar.gz && rm gabarito.tar.gz
fi
[ -f vpl_environment.sh ] && . ./vpl_environment.sh
rm -f vpl_execution
cat >vpl_execution <<END
#!/bin/sh
export VPL_GRADEMIN="\${VPL_GRADEMIN:-$VPL_GRADEMIN}" VPL_GRADEMAX="\${VPL_GRADEMAX:-$VPL_GRADEMAX}"
sh .gabarito/grade.sh . --no-cache --format vpl
status=\$?
[ "\$status" -le 1 ] || exit "\$status"
END
chmod +x vpl_execution
