"""Writing results that are to be sent round. Unlike pan-lan's own files, anyone may read them."""

import os
from contextlib import suppress
from itertools import count
from pathlib import Path

import platformdirs

from pan_lan.runtime.problem import Problem
from pan_lan.store.folders import data_folder
from pan_lan.store.results import NotResults, read_results


def write_export(path: Path, data: bytes) -> None:
    path = path.expanduser()
    if _may_hold_results(path):
        raise Problem(
            "{path} may be an evening's own results file, so it is kept. Choose another name.",
            path=path,
        )
    try:
        path.write_bytes(data)
    except OSError as why:
        raise _cannot_write(path, why) from why


def save_export(stem: str, suffix: str, data: bytes) -> Path:
    """In the folder where people look for documents, and never over another file."""
    folder = _exports_folder()
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for number in count(1):
            path = folder / f"{stem}{f'-{number}' * (number > 1)}{suffix}"
            with suppress(FileExistsError), path.open("xb") as file:
                file.write(data)
                break
            if path.is_file() and path.read_bytes() == data:
                break
    except OSError as why:
        raise _cannot_write(folder, why) from why
    return path


def _exports_folder() -> Path:
    if os.environ.get("PAN_LAN_HOME", "").strip():
        return data_folder("exports")
    documents = platformdirs.user_documents_path()
    return documents if documents.is_dir() else Path.home()


def _may_hold_results(path: Path) -> bool:
    """Results that are damaged, or of a later release, may still be someone's only copy."""
    if not os.path.isfile(path):  # noqa: PTH113 - it never raises
        return False
    try:
        read_results(path)
    except NotResults:
        return False
    except Problem:
        return path.resolve().suffix.lower() == ".json" and path.stat().st_size > 0
    return True


def _cannot_write(path: Path, why: OSError) -> Problem:
    if isinstance(why, FileNotFoundError) and not path.parent.is_dir():
        return Problem("There is no folder {path}. Make it, or choose another.", path=path.parent)
    return Problem(
        "Cannot write to {path} ({why}). Close any program that has it open, or choose another "
        "place.",
        path=path,
        why=why.strerror,
    )
