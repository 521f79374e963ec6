# conda build -c conda-forge packaging/conda
{% set project = load_file_regex(load_file="CMakeLists.txt", regex_pattern="project\(debench VERSION (\S+)") %}

package:
  name: debench
  version: {{ project.group(1) }}

source:
  git_url: ../..

build:
  number: 0
  script:
    - cmake -S . -B build $CMAKE_ARGS -DCMAKE_INSTALL_PREFIX="$PREFIX" -DBUILD_TESTING=OFF
    - cmake --build build --parallel "$CPU_COUNT"
    - cmake --install build
  run_exports:
    - {{ pin_subpackage("debench", max_pin="x.x") }}

requirements:
  build:
    - {{ compiler("c") }}
    - {{ stdlib("c") }}
    - cmake >=3.18
    - make
  host:
    - gsl
    - hdf5
    - libsqlite
    - xxhash
    - yaml
    - zlib
  run:
    - gnuplot >=5.2

test:
  commands:
    - debench run quickstart --out quickstart --set replicates=2
    - grep -q "<img" quickstart/report.html
    - test -f "$PREFIX/include/debench.h"

about:
  summary: Tells whether an RNA-seq differential-expression method can be trusted
  license: GPL-3.0-or-later
  license_file: LICENSE
