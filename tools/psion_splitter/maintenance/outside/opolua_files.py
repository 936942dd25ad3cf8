"""OpoLua unpacks our SIS to the same bytes, and sees the same pictures in our AIF and MBM."""

import tempfile
from collections.abc import Iterator
from pathlib import Path, PureWindowsPath

from psion_splitter.epoc.graphics.aif import read_aif
from psion_splitter.epoc.graphics.bitmap import Bitmap
from psion_splitter.epoc.graphics.mbm import read_mbm, write_mbm
from psion_splitter.epoc.graphics.palette import PALETTE_MODES
from psion_splitter.epoc.graphics.pictures import read_picture
from psion_splitter.epoc.installer.sis import FileKind, Package, PackageFile, read_sis, write_sis
from psion_splitter.maintenance.outside.frame import Check, Checkouts, CheckResult
from psion_splitter.packager import build
from psion_splitter.support.errors import SplitterError

LUA = "lua5.4"


def install(checkouts: Checkouts, sis: bytes, folder: Path) -> Path:
    """Have OpoLua install a package, and return the folder that is its drive C:."""
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "package.sis").write_bytes(sis)
    _tool(checkouts, "dumpsis", folder / "package.sis", folder / "c")
    return folder / "c"


def _tool(checkouts: Checkouts, name: str, *arguments: str | Path) -> str:
    result = checkouts.run(LUA, checkouts["opolua"] / "bin" / f"{name}.lua", *arguments)
    if result.returncode:
        raise SplitterError(f"{name}: {(result.stderr or result.stdout).decode(errors='replace')}")
    return result.stdout.decode(errors="replace")


def _run(checkouts: Checkouts) -> Iterator[CheckResult]:
    built = build()
    package = read_sis(built.sis, "Splitter.sis")
    expected = {
        PureWindowsPath(file.target[3:]).as_posix(): built.files[file.source]
        for file in package.files
        if file.kind is FileKind.FILE
    }
    component = PackageFile(FileKind.COMPONENT, "Splitter.sis", "", (built.sis,), package.uid)
    wrapped = write_sis(Package(package.uid ^ 1, ("Wrapper",), files=(component,)))
    with tempfile.TemporaryDirectory() as scratch:
        for name, sis in {"Splitter.sis": built.sis, "Splitter.sis, embedded": wrapped}.items():
            drive = install(checkouts, sis, Path(scratch, name))
            files = (path for path in drive.rglob("*") if path.is_file())
            found = {path.relative_to(drive).as_posix(): path.read_bytes() for path in files}
            yield CheckResult(name, found == expected, f"it installs {', '.join(sorted(found))}")
        yield from _check_aif(checkouts, Path(scratch, "splitter.aif"), built.files["splitter.aif"])
        mbms = {"ex.mbm": built.files["ex.mbm"], "every-mode.mbm": _every_mode()}
        for name, data in mbms.items():
            yield _check_mbm(checkouts, Path(scratch, name), data)


def _every_mode() -> bytes:
    """Each palette entry of each mode, in rows that need padding, both plain and compressed."""
    return write_mbm(
        [
            Bitmap(37, 30, mode, pixels, compressed=compressed)
            for mode in PALETTE_MODES
            for pixels in [bytes(max(n - 600, n // 150) % (1 << mode.bits) for n in range(37 * 30))]
            for compressed in (False, True)
        ]
    )


def _check_aif(checkouts: Checkouts, path: Path, data: bytes) -> Iterator[CheckResult]:
    aif = read_aif(data, path.name)
    path.write_bytes(data)
    listing = _tool(checkouts, "dumpaif", "--extract", path)
    facts = [f"UID3: 0x{aif.uid:08X}\n", *(f"]: {text}\n" for text in aif.captions.values())]
    yield CheckResult(path.name, all(fact in listing for fact in facts), "its UID and caption")
    images = {f"{n}_[0-9]": icon.bitmap for n, icon in enumerate(aif.icons, 1)}
    masks = {f"{n}_mask": icon.mask for n, icon in enumerate(aif.icons, 1)}
    yield _compare_pictures(path, images | masks)


def _check_mbm(checkouts: Checkouts, path: Path, data: bytes) -> CheckResult:
    path.write_bytes(data)
    _tool(checkouts, "dumpmbm", "--extract", path)
    bitmaps = read_mbm(data, path.name)
    return _compare_pictures(path, {f"{n}_": bitmap for n, bitmap in enumerate(bitmaps, 1)})


def _compare_pictures(path: Path, bitmaps: dict[str, Bitmap]) -> CheckResult:
    """OpoLua has put a BMP beside the file for each bitmap; the keys match their names."""
    for pattern, bitmap in bitmaps.items():
        found = [read_picture(bmp) for bmp in path.parent.glob(f"{path.name}_{pattern}*.bmp")]
        seen = [(image.size, image.convert("RGB").tobytes()) for image in found]
        if seen != [((bitmap.width, bitmap.height), bitmap.to_image().tobytes())]:
            return CheckResult(path.name, False, f"bitmap {pattern.partition('_')[0]} differs")
    return CheckResult(path.name, True, f"every pixel of {len(bitmaps)} bitmaps")


CHECK = Check("opolua", "OpoLua reads our SIS, AIF and MBM", ("opolua",), _run, (LUA,))
