# For scripts/make-wheel. On arm64, change linux-64 to linux-aarch64.
name: debench-wheel
channels: [conda-forge, nodefaults]
dependencies:
  - gcc_linux-64
  - sysroot_linux-64 =2.28
  - cmake
  - make
  - gsl
  - libsqlite =3.50   # later builds may bring ICU, which is ten times the size of debench
  - xxhash
  - yaml
  - zlib
  - auditwheel
  - patchelf
  - python-build
  - setuptools
  - wheel
