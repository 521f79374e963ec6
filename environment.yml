# All that scripts/demo, scripts/test and scripts/install need, with no root:
#
#     conda env create -f environment.yml && conda activate debench
name: debench
channels: [conda-forge, nodefaults]
dependencies:
  - c-compiler =1.11   # later versions leave out ar and nm
  - cmake >=3.18
  - make
  - gsl
  - hdf5 >=1.10.7
  - sqlite >=3.34
  - xxhash >=0.8
  - yaml
  - zlib
  - gnuplot >=5.2
  # For the tests.
  - bash
  - cmocka
  - coreutils
  - findutils
  - gawk
  - grep
  - pkg-config
  - sed
