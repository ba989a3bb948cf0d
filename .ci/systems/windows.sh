# Sourced. Builds for Windows, and runs tests/systems under Wine, with a Windows Python, GCC and JDK.

WINDOWS=x86_64-pc-windows-gnu

check_windows() {
    from_debian wine wine64 gcc-mingw-w64-x86-64
    make_windows_start_files
    cargo_for $WINDOWS build --release
    prepare_wine
    GABARITO=Z:$CARGO_TARGET_DIR/$WINDOWS/release/gabarito.exe \
        under_wine python.exe -m unittest discover -v -s "Z:$PWD/tests/systems"
}

prepare_wine() {
    [ -e "$tools/winpython/python.exe" ] || from_conda_forge "$tools/winpython" --platform win-64 python=3.12
    [ -d "$tools/mingw/Library" ] || from_conda_forge "$tools/mingw" --platform win-64 m2w64-gcc
    [ -d "$tools/winjava/Library" ] || from_conda_forge "$tools/winjava" --platform win-64 --no-deps openjdk
    [ -d "$tools/wine" ] || under_wine winecfg -v win10
    # Wine 8 lacks the library from which Rust draws random numbers.
    x86_64-w64-mingw32-gcc -shared .ci/systems/prng.c -ladvapi32 \
        -o "$tools/wine/drive_c/windows/system32/bcryptprimitives.dll"
}

under_wine() {
    local path="Z:$tools/winpython;Z:$tools/mingw/Library/mingw-w64/bin;Z:$tools/winjava/Library/lib/jvm/bin"
    # Windows' Python does not start on the streams of a terminal or a file of Linux, so it gets pipes.
    true | WINEPREFIX=$tools/wine WINEPATH=${path//\//\\} WINEDEBUG=-all LC_ALL=C.UTF-8 \
        WINEDLLOVERRIDES='mscoree,mshtml=' PYTHONDONTWRITEBYTECODE=1 wine "$@" 2>&1 | cat
}
