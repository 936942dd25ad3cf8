"""Plays the Psion's beeps and sound files, or nothing if the machine has no sound."""

import math
from array import array
from functools import cached_property

import pygame

from psion_splitter.desktop.quiet import without_stderr
from psion_splitter.epoc.sound import SAMPLE_RATE, Clip

_RATE = 22050
_LOUDNESS = 6000
# Long enough to hide the click at each end of a tone.
_FADE_SAMPLES = 80
_LONGEST_SECONDS = 10


def tone(hertz: float, seconds: float) -> bytes:
    """16-bit samples; silence for a pitch too high to play."""
    count = round(min(seconds, _LONGEST_SECONDS) * _RATE)
    step = math.tau * hertz / _RATE if hertz < _RATE / 2 else 0
    fades = (min(1, n / _FADE_SAMPLES, (count - n) / _FADE_SAMPLES) for n in range(count))
    samples = (round(_LOUDNESS * fade * math.sin(n * step)) for n, fade in enumerate(fades))
    return array("h", samples).tobytes()


def resampled(clip: Clip) -> bytes:
    samples = clip.samples()
    count = len(samples) * _RATE // SAMPLE_RATE
    return array("h", (samples[n * SAMPLE_RATE // _RATE] for n in range(count))).tobytes()


class Speaker:
    _clip: Clip | None = None
    _sound: "pygame.mixer.Sound | None" = None

    def follow(self, clip: Clip | None) -> None:
        """Start a sound file that is new, or stop the one that has gone."""
        if clip is not self._clip:
            self._clip = clip
            if self._sound:
                self._sound.stop()
            if clip and (clip.a_law or clip.adpcm) and self._is_open:
                self._sound = pygame.mixer.Sound(buffer=resampled(clip))
                self._sound.play()

    def play(self, hertz: float, seconds: float) -> None:
        if self._is_open and (samples := tone(hertz, seconds)):
            pygame.mixer.Sound(buffer=samples).play()

    @cached_property
    def _is_open(self) -> bool:
        """The mixer is opened at the first beep, because its thread works even in silence."""
        try:
            with without_stderr():
                pygame.mixer.init(_RATE, -16, 1, 512, allowedchanges=0)
        except (pygame.error, NotImplementedError):
            return False
        return True
