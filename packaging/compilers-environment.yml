# For scripts/test-compilers. This clang compiles against the sysroot.
name: debench-compilers
channels: [conda-forge, nodefaults]
dependencies:
  - clang
  - sysroot_linux-64 =2.28
  - zig
