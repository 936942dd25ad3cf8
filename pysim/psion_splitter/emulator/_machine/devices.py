"""The machines that can be emulated."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Device:
    """A model of Psion. `speed` is an estimate, in cost units a second."""

    name: str
    width: int
    height: int
    colours: int
    greys: int
    is_er5: bool
    speed: int
    toolbar_width: int
    toolbar_title_height: int
    toolbar_pitch: int
    toolbar_buttons: int


DEVICES = {
    device.name: device
    for device in (
        Device("5mx", 640, 240, 0, 16, True, 180_000, 70, 24, 37, 4),
        Device("series5", 640, 240, 0, 16, False, 90_000, 70, 24, 37, 4),
        Device("revo", 480, 160, 0, 16, True, 180_000, 52, 20, 35, 3),
        Device("netbook", 640, 480, 256, 16, True, 900_000, 70, 48, 48, 6),
    )
}
