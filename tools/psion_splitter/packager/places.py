"""Where the sources are, in a checkout or in an installed wheel."""

from importlib.util import find_spec
from pathlib import Path


def opl_folder() -> Path:
    here = Path(__file__).resolve()
    packaged = here.with_name("opl")
    return packaged if packaged.is_dir() else here.parents[3] / "opl"


def engine_file() -> Path:
    spec = find_spec("psion_splitter.procs")
    assert spec and spec.origin
    return Path(spec.origin).with_name("engine.py")
