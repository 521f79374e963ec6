# shellcheck shell=bash
# Sourced by the other scripts: moves to the checkout, and gives them `install_missing` and `build`.
# It keeps to what macOS's bash 3.2 has.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

compiler=$(command -v "${CC:-cc}" || true)
# An environment counts only if it has the compiler, as that of environment.yml does.
conda_environment=
if [[ -n ${CONDA_PREFIX:-} && $compiler == "$CONDA_PREFIX"/* ]]; then
    conda_environment=$CONDA_PREFIX
fi
processors=$(getconf _NPROCESSORS_ONLN)

is_installed() {
    # The gnuplot packages exclude each other, so any of them will do.
    if [[ $1 == gnuplot-nox ]]; then
        command -v gnuplot >/dev/null
    else
        [[ $(dpkg-query --show --showformat='${db:Status-Status}' "$1" 2>/dev/null) == installed ]]
    fi
}

install_with_apt() {
    local package missing=() as_root=(env)
    for package in gcc libc6-dev make cmake gnuplot-nox fonts-dejavu-core libgsl-dev libsqlite3-dev \
        libyaml-dev zlib1g-dev libxxhash-dev libhdf5-dev "$@"; do
        is_installed "$package" || missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    echo "Installing ${missing[*]}" >&2
    ((EUID == 0)) || as_root=(sudo env)
    if ! "${as_root[@]}" apt-get update -qq; then
        echo "Without root, use the conda environment of environment.yml." >&2
        return 1
    fi
    "${as_root[@]}" DEBIAN_FRONTEND=noninteractive \
        apt-get install -qq --no-install-recommends "${missing[@]}" >/dev/null
}

# Installs what the build lacks and, where they come from apt, the Debian packages named.
install_missing() {
    if [[ -n $conda_environment ]]; then
        return
    elif [[ $OSTYPE == darwin* ]] && command -v brew >/dev/null; then
        brew bundle --no-upgrade --file=packaging/Brewfile >&2
    elif command -v apt-get >/dev/null; then
        install_with_apt "$@"
    else
        echo "If the build lacks anything, use the conda environment of environment.yml." >&2
    fi
}

# build FOLDER [CMAKE_OPTION]...
build() {
    echo "Building in $1/" >&2
    # CMake would keep the compiler and the libraries of an environment that has been left.
    local kept
    kept=$(sed -n 's/^CMAKE_C_COMPILER:[A-Z]*=//p' "$1/CMakeCache.txt" 2>/dev/null || true)
    if [[ -n $kept && $(dirname "$kept") != "$(dirname "$compiler")" ]]; then
        rm -rf "$1/CMakeCache.txt" "$1/CMakeFiles"
    fi
    cmake -S . -B "$1" -DCMAKE_RULE_MESSAGES=OFF -DCMAKE_TARGET_MESSAGES=OFF \
        "${@:2}" >/dev/null
    cmake --build "$1" --parallel "$processors"
}
