"""Getting at a file: its bytes, its text, or a workbook's cells."""

from __future__ import annotations

import io
import math
import os
import zipfile
from pathlib import Path
from typing import IO, Any

from logiclearn.errors import DataError, LimitError, quote

MAX_FILE_BYTES = 1 << 30
MAX_WORKBOOK_CELLS = 50_000_000
_ENCODINGS = ["utf_8", "utf_16", "cp1252"]

Source = str | os.PathLike[str] | IO[bytes] | IO[str]


def read_bytes(source: Source) -> bytes:
    try:
        if hasattr(source, "read"):
            data = source.read(MAX_FILE_BYTES + 1)
        elif Path(source).stat().st_size > MAX_FILE_BYTES:
            data = None
        else:
            with Path(source).open("rb") as file:
                data = file.read() if Path(source).is_file() else file.read(MAX_FILE_BYTES + 1)
    except (OSError, ValueError, TypeError) as error:
        reason = getattr(error, "strerror", None) or error
        raise DataError(f"cannot read {quote(source, 200)}: {reason}") from None
    if data is None or len(data) > MAX_FILE_BYTES:
        raise LimitError(f"a file may have at most {MAX_FILE_BYTES:,} bytes")
    return data.encode() if isinstance(data, str) else data


def decode(data: bytes, encoding: str | None = None) -> str:
    from charset_normalizer import from_bytes

    # The first candidate that fits wins: scored by how it looks, logic in UTF-8 is "messy".
    matches = from_bytes(
        data, cp_isolation=[encoding] if encoding else _ENCODINGS, threshold=math.inf
    )
    match = min(matches, key=lambda fit: fit.could_be_from_charset == ["cp1252"], default=None)
    if match is None:
        tried = quote(encoding) if encoding else "UTF-8, UTF-16 or Windows-1252"
        raise DataError(
            f"the file is not text in {tried}: name its encoding (encoding=, --encoding)"
        )
    return str(match).removeprefix("\ufeff")


def is_workbook(data: bytes) -> bool:
    return data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0"))


def workbook_rows(data: bytes) -> list[list[Any]]:
    """The cells of the first visible sheet that has any."""
    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    try:
        if data.startswith(b"PK"):
            parts = zipfile.ZipFile(io.BytesIO(data)).infolist()
            if sum(part.file_size for part in parts) > MAX_FILE_BYTES:
                raise LimitError(f"a workbook may unpack to at most {MAX_FILE_BYTES:,} bytes")
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
        for about in workbook.sheets_metadata:
            sheet = workbook.get_sheet_by_name(about.name, load_merged_cells=False)
            if about.visible == SheetVisibleEnum.Visible and sheet.end:
                if (sheet.end[0] + 1) * (sheet.end[1] + 1) > MAX_WORKBOOK_CELLS:
                    raise LimitError(f"a sheet may span at most {MAX_WORKBOOK_CELLS:,} cells")
                return sheet.to_python(skip_empty_area=False)
    except (CalamineError, zipfile.BadZipFile) as error:
        raise DataError(f"the workbook cannot be read: {error}") from None
    return []


def cell_text(cell: object) -> str:
    """A workbook's cell as a person sees it."""
    if isinstance(cell, bool):
        return "TRUE" if cell else "FALSE"
    return f"{cell:.15g}" if isinstance(cell, float) else str(cell)
