"""All that the Psion shows. Importing this registers its keywords and the Toolbar module."""

from psion_splitter.emulator._ui import (  # noqa: F401
    console_keywords,
    dialog_keywords,
    drawing_keywords,
    menu_keywords,
    text_keywords,
    window_keywords,
)
from psion_splitter.emulator._ui.ui import Ui

__all__ = ["Ui"]
