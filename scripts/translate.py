"""Brings each catalogue up to date with the source, and compiles it.

    .venv/bin/python scripts/translate.py [NEW_LANGUAGE_CODE]

Run it, fill in the empty `msgstr` lines that it lists, and run it again.
"""

import ast
import io
import sys
from pathlib import Path

from babel.messages import Catalog, mofile, pofile

SOURCE = Path(__file__).resolve().parent.parent / "pan_lan"
BOOTSTRAP = Path(__file__).with_name("bootstrap.py")
LOCALES = SOURCE / "presentation" / "locales"


def template() -> Catalog:
    """Every string passed to gettext, and the sentence of every kind of `Problem`.

    Babel's own extractor is not used: before Python 3.12 it misses calls inside f-strings.
    """
    trees = [ast.parse(path.read_bytes()) for path in [*sorted(SOURCE.rglob("*.py")), BOOTSTRAP]]
    nodes = [node for tree in trees for node in ast.walk(tree)]
    classes = [node for node in nodes if isinstance(node, ast.ClassDef) and node.bases]
    parents = {node.name: ast.unparse(node.bases[0]) for node in classes}
    problems = {"Problem"}
    while more := {name for name, parent in parents.items() if parent in problems} - problems:
        problems |= more
    strings_taken = {"_": 1, "ngettext": 2, **dict.fromkeys(problems, 1)}
    found = Catalog()
    for call in (node for node in nodes if isinstance(node, ast.Call)):
        arguments = call.args[: strings_taken.get(ast.unparse(call.func), 0)]
        strings = tuple(each.value for each in arguments if isinstance(each, ast.Constant))
        if strings:
            found.add(strings if len(strings) > 1 else strings[0])
    return found


def read(path: Path) -> Catalog:
    with path.open("rb") as file:
        return pofile.read_po(file)


def compiled(catalogue: Catalog) -> bytes:
    out = io.BytesIO()
    mofile.write_mo(out, catalogue)
    return out.getvalue()


def untranslated(catalogue: Catalog) -> list[object]:
    return [
        message.id
        for message in catalogue
        if message.id and not all(message.string if message.pluralizable else [message.string])
    ]


def main(*new_languages: str) -> None:
    for code in sorted({*new_languages, *(folder.name for folder in LOCALES.glob("*"))}):
        path = LOCALES / code / "LC_MESSAGES" / "pan-lan.po"
        path.parent.mkdir(parents=True, exist_ok=True)
        catalogue = read(path) if path.exists() else Catalog(code, fuzzy=False, project="pan-lan")
        catalogue.update(template(), no_fuzzy_matching=True, update_creation_date=False)
        with path.open("wb") as file:
            pofile.write_po(file, catalogue, width=100, no_location=True, ignore_obsolete=True)
        path.with_suffix(".mo").write_bytes(compiled(read(path)))
        for message in untranslated(catalogue):
            print(code, repr(message))


if __name__ == "__main__":
    main(*sys.argv[1:])
