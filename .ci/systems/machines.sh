# Sourced. Boots Debian 12's own kernel, Linux 6.1, under QEMU, and runs tests there.

# The containment tests, on a kernel whose Landlock has only ABI 2.
check_old_kernel() {
    local root=$scratch/amd64 tests
    from_debian qemu-system-x86 cpio
    unpack_debian amd64 "$root" "python3-venv gcc libc6-dev procps"
    tests=$(cargo test --locked --test cli --no-run 2>&1 | sed -n 's/.*Executable .*(\(.*\))/\1/p')
    # The tests have these paths built in.
    copy_into "$root" "$(realpath "$tests")" "$CARGO_TARGET_DIR/debug/gabarito" "$PWD/tests/cli"
    copy_into "$root" "$(rustc --print sysroot)"/{bin/rustc,lib}
    mkdir -p "$root$CARGO_TARGET_DIR/tmp"
    write_init "$root" "
        export PATH=\$PATH:$(rustc --print sysroot)/bin
        $CARGO_TARGET_DIR/debug/gabarito doctor | grep 'landlock.*ABI 2'
        CI=true $(realpath "$tests") containment::"
    boot "$root" qemu-system-x86_64 ttyS0 -cpu max
}

# The limits, calls and War, with a release's build for Arm64, confined by an Arm64 kernel.
check_arm64() {
    local root=$scratch/arm64 triple=aarch64-unknown-linux-gnu
    from_debian qemu-system-arm cpio
    cargo_for $triple.2.17 zigbuild --release
    unpack_debian arm64 "$root" python3
    cp "$CARGO_TARGET_DIR/$triple/release/gabarito" "$root/usr/bin"
    copy_into "$root" "$PWD"/{cases,tests/systems,tests/conformance}
    write_init "$root" "
        uname -m | grep aarch64
        gabarito doctor --sandbox require
        cd $PWD/tests/systems
        python3 -m unittest -v test_programs.Python test_programs.Conformance.test_python \
            test_programs.Limits.test_an_endless_loop_times_out test_commands.Commands.test_war_is_graded"
    boot "$root" qemu-system-aarch64 ttyAMA0 -machine virt -cpu cortex-a72
}

# unpack_debian ARCHITECTURE ROOT PACKAGES: installs nothing, so it needs no root and runs none of them.
unpack_debian() {
    local state=$tools/debian-$1 root=$2 package kernel
    local options=(-o "Dir::State=$state" -o "Dir::State::status=$state/status" -o "Dir::Cache=$state"
        -o "APT::Architecture=$1" -o "APT::Architectures=$1" -o APT::Default-Release=bookworm
        -o "APT::Sandbox::User=$(id -un)" -qq)
    mkdir -p "$state"/{lists,archives}/partial "$root"/{usr/{bin,sbin,lib,lib64},proc,sys,dev,tmp,root}
    touch "$state/status"
    apt-get "${options[@]}" update
    apt-get "${options[@]}" autoclean
    kernel=$(apt-cache "${options[@]}" depends "linux-image-cloud-$1" | sed -n 's/.*Depends: //p')
    apt-get "${options[@]}" install --download-only -y --no-install-recommends \
        busybox-static dash bash coreutils util-linux $3
    (cd "$state/archives" && apt-get "${options[@]}" download "$kernel")
    ln -s usr/{bin,sbin,lib,lib64} "$root"
    for package in "$state"/archives/*.deb; do
        dpkg-deb --fsys-tarfile "$package" |
            tar -x -C "$root" --keep-directory-symlink --exclude ./lib/modules --exclude ./usr/share/doc
    done
    # Installing would do this. Without it, Python compiles each module at every import.
    /usr/bin/python3 -m compileall -q -s "$root" -p / --invalidation-mode unchecked-hash "$root/usr/lib/python3.11"
    mv "$(ls "$root"/boot/vmlinuz-6.1.* | tail -n 1)" "$root.kernel"
    ln -s gcc "$root/usr/bin/cc"
}

copy_into() {
    local root=$1
    shift
    cp -R --parents "$@" "$root"
}

# write_init ROOT COMMANDS: the machine runs them, says whether all succeeded, and stops.
write_init() {
    echo "$2" >"$1/commands"
    cat >"$1/init" <<'END'
#!/bin/busybox sh
export PATH=/usr/bin:/usr/sbin HOME=/root LANG=C.UTF-8
/bin/busybox --install -s /usr/sbin
mount -t proc proc /proc
mount -t sysfs sysfs /sys
mount -t devtmpfs devtmpfs /dev
mkdir /dev/shm
mount -t tmpfs tmpfs /dev/shm
mount -t tmpfs tmpfs /tmp
ln -s /proc/self/fd /dev/fd
ifconfig lo up
uname -srm
sh -e /commands && echo ALL SUCCEEDED
poweroff -f
END
    chmod 755 "$1" "$1/init"
}

# boot ROOT QEMU CONSOLE [OPTION...]: the machine has no network but its own loopback.
boot() {
    local root=$1 qemu=$2 console=$3
    shift 3
    (cd "$root" && find . | cpio --quiet -o -H newc -R 0:0) >"$root.cpio"
    # Its clock counts instructions. By a real one, Python would spend a test's whole limit on starting.
    timeout 3600 "$qemu" "$@" -icount shift=0,sleep=off -m 6G -nographic -no-reboot -nic none \
        -kernel "$root.kernel" -initrd "$root.cpio" -append "console=$console quiet panic=-1" </dev/null |
        tee "$root.log"
    grep -q 'ALL SUCCEEDED' "$root.log"
}
