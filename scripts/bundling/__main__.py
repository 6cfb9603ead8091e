"""scripts/bundle [FOLDER]: builds FOLDER/pan-lan for this system. FOLDER is dist by default."""

import argparse
import shutil
import sys
from collections.abc import Iterator
from importlib.util import find_spec
from pathlib import Path
from pkgutil import iter_modules
from tempfile import TemporaryDirectory

import PyInstaller.__main__

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]

# These are imported by name or from C, where PyInstaller cannot follow.
LOADED_LATE = (
    *("pan_lan", "amqtt.plugins", "rich", "shellingham", "textual.widgets", "wakepy"),
    "_cffi_backend",
)
WITH_DATA = ("pan_lan", "textual")
# `--version` and `doctor` read these versions.
WITH_METADATA = ("pan-lan", "textual", "aiomqtt", "amqtt", "zeroconf", "wakepy")
# What the builder's environment may hold, and an evening does not need.
LEFT_OUT = (
    *("pan_lan.rl", "numpy", "gymnasium", "pettingzoo"),
    *("babel", "hypothesis", "mypy", "pytest", "setuptools"),
    *("antigravity", "distutils", "ensurepip", "idlelib", "lib2to3", "this", "venv"),
    *("ctypes.test", "tkinter", "turtle", "turtledemo", "unittest.test"),
)


def modules_of(name: str) -> Iterator[str]:
    """The module and all below it, as far as this system has them."""
    if name not in LEFT_OUT and (found := find_spec(name)):
        yield name
        for below in iter_modules(found.submodule_search_locations or [], f"{name}."):
            yield from modules_of(below.name) if below.ispkg else [below.name]


def options() -> list[str]:
    # An author's bot may import any of the standard library, and `breakpoint()` needs pdb.
    standard = sorted(name for name in sys.stdlib_module_names if not name.startswith("_"))
    modules = [module for name in (*LOADED_LATE, *standard) for module in modules_of(name)]
    return [
        *(f"--hidden-import={module}" for module in modules),
        *(f"--exclude-module={module}" for module in LEFT_OUT),
        *(f"--collect-data={package}" for package in WITH_DATA),
        *(f"--copy-metadata={package}" for package in WITH_METADATA),
    ]


def build(folder: Path) -> Path:
    bundle = folder / "pan-lan"
    with TemporaryDirectory() as work:
        places = [f"--{place}path={work}" for place in ("work", "spec")]
        places += [f"--distpath={work}/built", f"--paths={ROOT}"]
        manner = ["--name=pan-lan", "--onedir", "--noupx", "--log-level=ERROR"]
        PyInstaller.__main__.run([str(HERE / "start.py"), *manner, *places, *options()])
        shutil.rmtree(bundle, ignore_errors=True)
        # A memory stick holds no symbolic links, and direct_url.json names the builder's folders.
        private = shutil.ignore_patterns("direct_url.json")
        shutil.copytree(Path(work, "built", "pan-lan"), bundle, symlinks=False, ignore=private)
    if sys.platform != "win32":
        shutil.copy(HERE / "start.sh", bundle)
    return bundle


def is_in_the_way(bundle: Path) -> bool:
    """Only an earlier bundle may be replaced. A checkout has the same name."""
    return bundle.exists() and not (bundle / "_internal" / "pan_lan").is_dir()


def main() -> None:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, default=ROOT / "dist")
    folder = parser.parse_args().folder.resolve()
    if is_in_the_way(folder / "pan-lan"):
        sys.exit(f"{folder / 'pan-lan'} exists, and is no bundle. Name another folder.")
    print("Building. This takes a minute or two.", file=sys.stderr)
    bundle = build(folder)
    size = sum(path.stat().st_size for path in bundle.rglob("*") if path.is_file())
    start = r".\pan-lan" if sys.platform == "win32" else "sh start.sh"
    print(f"{bundle} is ready ({size / 1e6:.0f} MB). Copy the whole folder, and run in it: {start}")


if __name__ == "__main__":
    main()
