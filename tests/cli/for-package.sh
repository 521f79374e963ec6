#!/usr/bin/env bash
# What the language packages use to build the library within themselves.
# shellcheck source=tests/support/cli.sh
source "$(dirname "$0")/../support/cli.sh"

# A copy of the sources configures by itself, as far as the packages that it lacks.
"$root/cmake/for-package" sources copy
mkdir none
nothing="-DCMAKE_FIND_ROOT_PATH=$PWD/none -DCMAKE_FIND_ROOT_PATH_MODE_LIBRARY=ONLY"
if CMAKE_ARGS=$nothing copy/cmake/for-package build lib 2>stderr; then
    fail "it built with no libraries"
fi
grep -qE 'install (libgsl-dev libsqlite3-dev libxxhash-dev libyaml-dev zlib1g-dev|.*gsl sqlite xxhash)' stderr
cmake -S copy -B whole -DDEBENCH_FOR_PACKAGE=ON -DBUILD_TESTING=OFF >/dev/null
has whole/shared-library whole/libdebench.

# With a conda environment's compiler, the host's libraries are out of reach.
mkdir -p environment/bin
printf '#!/bin/sh\nexec %s "$@"\n' "$(command -v "${CC:-cc}")" >environment/bin/cc
chmod +x environment/bin/cc
if CONDA_PREFIX=$PWD/environment CC=$PWD/environment/bin/cc copy/cmake/for-package build lib 2>stderr; then
    fail "it built with the host's libraries"
fi
has stderr "conda install -c conda-forge gsl sqlite xxhash yaml zlib"

mkdir tools
for tool in dirname mkdir mktemp rm make; do
    ln -s "$(command -v $tool)" tools
done
if CC='' PATH=$PWD/tools copy/cmake/for-package build lib 2>stderr; then
    fail "it built with no tools"
fi
has stderr "apt-get install gcc libc6-dev cmake"
