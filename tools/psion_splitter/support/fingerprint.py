"""A name for the state of some folders, to keep what was made from them until they change."""

import hashlib
import os
from collections.abc import Iterable
from pathlib import Path


def fingerprint(folders: Iterable[Path]) -> str:
    """Goes by names and contents, since checking out or copying a file changes its date."""
    digest = hashlib.sha256()
    for folder in folders:
        for place, subfolders, names in os.walk(folder):
            subfolders[:] = sorted(name for name in subfolders if name != "__pycache__")
            for name in sorted(name for name in names if not name.startswith(".")):
                path = Path(place, name)
                data = path.read_bytes()
                digest.update(os.fsencode(f"{path.relative_to(folder)} {len(data)} ") + data)
    return digest.hexdigest()[:20]
