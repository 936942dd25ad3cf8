"""What a desktop does for a Psion beyond pen and keys: folders, documents and warnings."""

import itertools
from pathlib import Path
from typing import TYPE_CHECKING

from psion_splitter.emulator._machine.input import Event, EventKind
from psion_splitter.emulator._machine.paths import nearest_name, upper
from psion_splitter.emulator._psion import Psion

if TYPE_CHECKING:
    from psion_splitter.epoc.sound import Clip

_DOCUMENTS = "C:\\Documents"


class Desk:
    def __init__(self, psion: Psion) -> None:
        self._psion = psion
        self._drives, self._session = psion._drives, psion._session
        self._seen: dict[str, None] = {}

    @property
    def documents(self) -> Path:
        """The host's folder for C:\\Documents, which need not exist yet."""
        return self._drives.host_path(_DOCUMENTS)

    @property
    def drive_folders(self) -> list[Path]:
        return [self._drives.host_path(root) for root in ("C:\\", "D:\\")]

    def keep_documents_in(self, folder: Path) -> None:
        self._drives.mount(_DOCUMENTS, folder)

    def add_document(self, name: str, data: bytes) -> str:
        """Put a file in C:\\Documents, never in place of another, and give its path."""
        stem, dot, extension = nearest_name(name).rpartition(".")
        taken = {upper(path) for path in self._psion.files()}
        for number in itertools.chain([""], map(" {}".format, itertools.count(2))):
            path = f"{_DOCUMENTS}\\{stem}{number}{dot}{extension}"
            if upper(path) not in taken:
                self._psion.write_file(path, data)
            if self._psion.read_file(path) == data:
                break
        return path

    def request_open(self, path: str) -> bool:
        """Send the system's request to open a file. False while the program would miss it."""
        rt = self._session.rt
        if rt.locked or rt.events.is_modal or rt.ui.viewer is not None or not rt.events.looks:
            return False
        self._session.post(Event(EventKind.COMMAND, command=f"O{path}"))
        return True

    @property
    def clip(self) -> "Clip | None":
        """The last sound file that the program started, unless it was silenced."""
        return self._session.rt.ui.clip

    @property
    def warnings(self) -> list[str]:
        """Each trouble with the host's folders, and each lapse, in the order first seen."""
        self._seen |= dict.fromkeys([*self._drives.warnings, *self._psion.warnings])
        return list(self._seen)
