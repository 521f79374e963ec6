# The oldest systems that the package is for.
c_stdlib:
  - sysroot                   # [linux]
  - macosx_deployment_target  # [osx]
c_stdlib_version:
  - "2.28"                    # [linux]
  - "11.0"                    # [osx]
