# Sourced. Gives `cargo_for`, which builds for another system with no help from rustup: the standard
# library is compiled from its source, in a copy of this machine's toolchain.

cross=$tools/rust-$(rustc --version | cut -d ' ' -f 2)

copy_the_toolchain() {
    [ -e "$cross/ready" ] && return
    rm -rf "$cross"
    from_conda_forge "$cross" "rust-src=${cross##*-}"
    cp -R "$(rustc --print sysroot)"/{bin,lib} "$cross"
    touch "$cross/ready"
}

# cargo_for TARGET COMMAND [OPTION...]
cargo_for() {
    local triple=$1 command=$2
    shift 2
    with_the_copy cargo "$command" --locked --target "$triple" -Zbuild-std "$@"
}

with_the_copy() {
    copy_the_toolchain
    PATH=$cross/bin:$PATH LD_LIBRARY_PATH=$cross/lib RUSTC_BOOTSTRAP=1 "$@"
}

# Cargo builds all of the library for Windows but these two objects.
make_windows_start_files() {
    local triple=x86_64-pc-windows-gnu name
    local folder=$cross/lib/rustlib/$triple/lib
    copy_the_toolchain
    mkdir -p "$folder"
    for name in rsbegin rsend; do
        with_the_copy rustc --target $triple --emit obj -o "$folder/$name.o" \
            "$cross/lib/rustlib/src/rust/library/rtstartup/$name.rs"
    done
}

# Runs Clippy on the code of other systems. Nothing is linked, so `true` stands in for their C tools.
lint_for() {
    local triple targets=() stand_ins=()
    for triple in "$@"; do
        targets+=(--target "$triple")
        stand_ins+=("CC_${triple//-/_}=true" "AR_${triple//-/_}=true")
    done
    with_the_copy env "${stand_ins[@]}" cargo clippy --locked "${targets[@]}" -Zbuild-std -- -D warnings
}
