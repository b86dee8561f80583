"""The sheets of an Excel or OpenDocument workbook, as rows."""

import zipfile
import zlib
from pathlib import Path
from xml.parsers.expat import ExpatError

from python_calamine import CalamineError, CalamineWorkbook, PasswordError, SheetVisibleEnum

from voicecoach.cards.files.draft import Row
from voicecoach.cards.files.extent import check_area, check_extent
from voicecoach.cards.files.text import tidy

MAX_BYTES = 20_000_000


def sheets_of(path: Path) -> dict[str, list[Row]]:
    """Those that are visible and not empty. Raises ValueError with what is wrong."""
    try:
        _check_size(path)
        check_extent(path)
        # Opened by content, since people rename files.
        with path.open("rb") as file, CalamineWorkbook.from_filelike(file) as book:
            shown = [s.name for s in book.sheets_metadata if s.visible == SheetVisibleEnum.Visible]
            return {name: rows for name in shown if (rows := _rows(book, name))}
    except PasswordError:
        raise ValueError("has a password. Save a copy without one") from None
    except (CalamineError, zipfile.BadZipFile, zlib.error, ExpatError):
        raise ValueError(
            "is damaged, far too large, or not a spreadsheet. Save the names as .xlsx, .ods or CSV"
        ) from None


def _check_size(path: Path) -> None:
    size = path.stat().st_size
    if size <= MAX_BYTES and zipfile.is_zipfile(path):
        with zipfile.ZipFile(path) as archive:
            size = sum(member.file_size for member in archive.infolist())
    if size > MAX_BYTES:
        raise ValueError(f"holds over {MAX_BYTES:,} bytes. Is it the right file?")


def _rows(book: CalamineWorkbook, name: str) -> list[Row]:
    sheet = book.get_sheet_by_name(name)
    check_area(sheet.height, sheet.width)
    first = sheet.start[0] + 1 if sheet.start else 1
    return tidy(
        (number, [_shown(value) for value in values])
        for number, values in enumerate(sheet.to_python(), first)
        if any(values)
    )


def _shown(value: object) -> str:
    return str(value).removesuffix(".0") if isinstance(value, float) else str(value)
