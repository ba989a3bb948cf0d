# Sourced by the scripts of this folder: where their tools are kept, and how they get them.

tools=${XDG_CACHE_HOME:-$HOME/.cache}/gabarito-ci
export PATH=$tools/python/bin:$PATH:$tools/actionlint/bin

has() { command -v "$1" >/dev/null; }

from_debian() {
    local sudo=()
    dpkg -s "$@" >/dev/null 2>&1 && return
    [ "$(id -u)" = 0 ] || sudo=(sudo)
    "${sudo[@]}" apt-get update -qq
    "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@" >/dev/null
}

# from_pypi REQUIREMENTS-FILE
from_pypi() {
    [ -x "$tools/python/bin/pip" ] || python3 -m venv "$tools/python"
    "$tools/python/bin/pip" install -q -r "$1"
}

# from_conda_forge FOLDER [OPTION...] PACKAGE
from_conda_forge() {
    local conda folder=$1
    shift
    conda=$(command -v micromamba || command -v mamba || echo conda)
    "$conda" create -q -y -p "$folder" --override-channels -c conda-forge "$@"
}
