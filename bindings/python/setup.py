"""Builds libdebench into the package, and puts its sources into a source archive."""

import re
import shutil
import subprocess
from pathlib import Path

from setuptools import Distribution, setup
from setuptools.command.build_py import build_py
from setuptools.command.sdist import sdist

try:
    from setuptools.command.bdist_wheel import bdist_wheel
except ImportError:  # before setuptools 70.1
    from wheel.bdist_wheel import bdist_wheel

HERE = Path(__file__).resolve().parent
LIBRARY = HERE / "library" if (HERE / "library").is_dir() else HERE.parent.parent


def library_version() -> str:
    if not (LIBRARY / "cmake" / "for-package").is_file():
        raise SystemExit("Install debench from its whole repository, or from a source archive.")
    project = (LIBRARY / "CMakeLists.txt").read_text(encoding="utf-8")
    return str(re.findall(r"project\(debench VERSION (\S+)", project)[0])


def for_package(action: str, folder: Path) -> None:
    if subprocess.call(["sh", LIBRARY / "cmake" / "for-package", action, folder.resolve()]) != 0:
        raise SystemExit("libdebench could not be built; the cause is above.")


class BuildWithLibrary(build_py):  # type: ignore[misc]
    def run(self) -> None:
        super().run()
        packages = HERE / "src" if self.editable_mode else Path(self.build_lib)
        for_package("build", packages / "debench" / "lib")


class ArchiveWithLibrary(sdist):  # type: ignore[misc]
    def make_release_tree(self, base_dir: str, files: list[str]) -> None:
        super().make_release_tree(base_dir, files)
        for_package("sources", Path(base_dir, "library"))
        if not Path(base_dir, "LICENSE").exists():
            shutil.copy(LIBRARY / "LICENSE", base_dir)


class WheelForAnyPython(bdist_wheel):  # type: ignore[misc]
    """The library is loaded through ctypes, so it depends on no version of Python."""

    def get_tag(self) -> tuple[str, str, str]:
        return "py3", "none", super().get_tag()[2]


class ForOnePlatform(Distribution):  # type: ignore[misc]
    def has_ext_modules(self) -> bool:
        return True


setup(
    version=library_version(),
    distclass=ForOnePlatform,
    cmdclass={
        "build_py": BuildWithLibrary,
        "sdist": ArchiveWithLibrary,
        "bdist_wheel": WheelForAnyPython,
    },
)
