# Sourced. Installs gabarito in each way that the docs give, and grades with what was installed.

check_wheel() {
    local wheel
    maturin build --release --zig --compatibility manylinux2014 --out "$scratch/wheels"
    wheel=$(echo "$scratch"/wheels/gabarito-*manylinux_2_17_*.whl)

    /usr/bin/python3 -m venv "$scratch/venv"
    "$scratch/venv/bin/pip" install -q --no-index "$wheel"
    # Nothing else is on PATH, so there is no Rust.
    (cd "$scratch" && PATH=$scratch/venv/bin python3 -m unittest discover -s "$OLDPWD/tests/systems")

    PIPX_HOME=$scratch/pipx PIPX_BIN_DIR=$scratch/by-pipx pipx install -q "$wheel"
    grades_war "$scratch/by-pipx/gabarito"
    UV_TOOL_DIR=$scratch/uv UV_TOOL_BIN_DIR=$scratch/by-uv uv tool install -q --no-index "$wheel"
    grades_war "$scratch/by-uv/gabarito"
    cp "$wheel" "$CARGO_TARGET_DIR"
}

# The two from git take what was last committed. To save time all make debug builds.
check_cargo() {
    cargo package --locked --no-verify --allow-dirty --quiet
    tar -xzf "$(ls -t "$CARGO_TARGET_DIR"/package/gabarito-*.crate | head -n 1)" -C "$scratch"
    cargo install --locked --debug --quiet --path "$scratch"/gabarito-* --root "$scratch/from-package"
    grades_war "$scratch/from-package/bin/gabarito"

    cargo install --locked --debug --quiet --git "file://$PWD" --root "$scratch/from-git"
    grades_war "$scratch/from-git/bin/gabarito"

    /usr/bin/python3 -m venv "$scratch/git-venv"
    MATURIN_PEP517_ARGS='--profile dev' "$scratch/git-venv/bin/pip" install -q "git+file://$PWD"
    grades_war "$scratch/git-venv/bin/gabarito"
}

# Grades outside the checkout, with nothing on PATH but a Python.
grades_war() {
    mkdir -p "$scratch/student/bin"
    ln -sf /usr/bin/python3 "$scratch/student/bin"
    cp cases/war/samples/halves-sample/war.py "$scratch/student"
    (cd "$scratch/student" && PATH=$PWD/bin "$1" grade war.py --no-cache) | grep 'Total: 4.0 of 4.0'
}
