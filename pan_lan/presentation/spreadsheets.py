"""CSV files for spreadsheets, which guess what each cell holds. Names must stay text."""

import csv
import io
import re
import unicodedata
from collections.abc import Mapping, Sequence
from typing import Final

from pan_lan.presentation.language import current_voice

# In English and in French. Spreadsheets take a month by its first three letters or more.
_MONTHS: Final = (
    "january february march april may june july august september october november december "
    "janvier février mars avril mai juin juillet août septembre octobre novembre décembre"
)
_TRUTH_VALUES: Final = ("true", "false", "vrai", "faux")


def spreadsheet(records: Sequence[Mapping[str, int | str]]) -> bytes:
    """A column for each key that any record has."""
    keys = list({key: None for record in records for key in record})
    # Where the comma is the decimal sign, spreadsheets part their columns at semicolons.
    delimiter = ";" if current_voice().language == "fr" else ","
    writer = csv.DictWriter(
        text := io.StringIO(), keys, delimiter=delimiter, quoting=csv.QUOTE_NONNUMERIC
    )
    writer.writeheader()
    writer.writerows(
        {key: _as_text(cell) if isinstance(cell, str) else cell for key, cell in record.items()}
        for record in records
    )
    # Without the mark, Excel takes UTF-8 for the system's old encoding.
    return text.getvalue().encode("utf-8-sig")


def _as_text(name: str) -> str:
    """With an apostrophe before it, if it could be taken for a formula or for a value."""
    cell = unicodedata.normalize("NFKC", name).casefold()
    is_a_formula_or_an_error = cell[0] in "=+-@#"
    return f"'{name}" if is_a_formula_or_an_error or _is_a_value(cell) else name


def _is_a_value(cell: str) -> bool:
    """Such as `true`, `.5`, `(5)`, `$5`, `.5e3` or `may 2`."""
    if not any(character.isdigit() for character in cell):
        return cell in _TRUTH_VALUES
    words = re.findall(r"[^\W\d_]+", cell)
    is_a_number = not cell[0].isalpha() and words == ["e"]
    return cell[0].isdigit() or is_a_number or all(map(_is_a_month, words))


def _is_a_month(word: str) -> bool:
    return len(word) >= 3 and any(month.startswith(word) for month in _MONTHS.split())
