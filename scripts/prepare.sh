# shellcheck shell=bash
# Sourced by the other scripts: moves to the checkout, and gives them `install_missing` and `build`.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

build_packages=(gcc libc6-dev make cmake pkg-config gnuplot-nox fonts-dejavu-core libgsl-dev
    librandom123-dev r-mathlib libsleef-dev libsqlite3-dev libyaml-dev libcsv-dev zlib1g-dev
    libxxhash-dev)

is_installed() {
    # The gnuplot packages exclude each other, so any of them will do.
    if [[ $1 == gnuplot-nox ]]; then
        command -v gnuplot >/dev/null
    else
        [[ $(dpkg-query --show --showformat='${db:Status-Status}' "$1" 2>/dev/null) == installed ]]
    fi
}

# Installs those of the build's packages, and of the Debian packages named, that are missing.
install_missing() {
    local package missing=() as_root=()
    if ! command -v apt-get >/dev/null; then
        echo "This is not Debian or Ubuntu. If the build fails, install your system's equivalents of:" \
            "${build_packages[*]} $*" >&2
        return
    fi
    for package in "${build_packages[@]}" "$@"; do
        is_installed "$package" || missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    echo "Installing ${missing[*]}" >&2
    ((EUID == 0)) || as_root=(sudo)
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -qq --no-install-recommends "${missing[@]}" >/dev/null
}

processors=$(getconf _NPROCESSORS_ONLN)

# build FOLDER [CMAKE_OPTION]...
build() {
    echo "Building in $1/" >&2
    cmake -S . -B "$1" --no-warn-unused-cli -DCMAKE_RULE_MESSAGES=OFF -DCMAKE_TARGET_MESSAGES=OFF \
        "${@:2}" >/dev/null
    cmake --build "$1" --parallel "$processors"
}
