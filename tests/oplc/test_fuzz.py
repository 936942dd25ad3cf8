"""Seeded mutations. Set FUZZ_ROUNDS for a longer run."""

import contextlib
import os
import random
import re
from pathlib import Path

from psion_splitter.epoc.documents.texted import read_texted, write_texted
from psion_splitter.epoc.module.disassembler import disassemble
from psion_splitter.epoc.module.opo import read_module
from psion_splitter.oplc import Source, read_source, translate
from psion_splitter.oplc.keywords import COMMANDS, FUNCTIONS, RESERVED
from psion_splitter.support.errors import SourceError, SplitterError

ROUNDS = int(os.environ.get("FUZZ_ROUNDS", "600"))
TEXTS = [
    re.sub(r" +REM >.*", "", read_source(path).text)
    for path in sorted(Path(__file__).parent.glob("*/*.opl"))
]
PROGRAMS = [text for text in TEXTS if "^" not in text]
SEEDS = PROGRAMS * 20 + [part for text in TEXTS if "^" in text for part in text.split("\n\n")]
WORDS = [*sorted(COMMANDS | FUNCTIONS | RESERVED), *'\n\n\n %%"":::(),,;#@.$&-=\0\x10éß' * 9]


def split(text):
    return re.findall(r"[\w%&$]+|.|\n", text)


def mutate(rng, items, others):
    items = list(items)
    for _ in range(rng.randint(1, 3)):
        at = rng.randrange(len(items) + 1)
        pool = rng.choice((items or others, others))
        items[at : at + rng.choice((0, 1, 1, 4))] = rng.choices(pool, k=rng.choice((0, 1, 1, 2)))
    return items


def test_a_source_is_refused_with_its_place_or_gives_a_sound_module():
    rng = random.Random(1)
    translated = 0
    for _ in range(ROUNDS):
        text = "".join(mutate(rng, split(rng.choice(SEEDS)), WORDS))
        try:
            translation = translate([Source("fuzz", text)], source_name="fuzz")
        except SourceError as error:
            assert 1 <= error.column <= len(error.text) + 1, text
        else:
            translated += 1
            assert disassemble(read_module(translation.data, "fuzz"), "fuzz")
    assert translated > ROUNDS // 100


def test_damaged_files_are_read_or_refused():
    rng = random.Random(2)
    modules = [translate([Source("a", text)], source_name="a").data for text in PROGRAMS]
    readers = [(data, lambda d: disassemble(read_module(d, "m"), "m")) for data in modules]
    readers.append((write_texted(PROGRAMS[0][:40]), lambda d: read_texted(d, "t")))
    read = 0
    for _ in range(ROUNDS):
        data, reader = rng.choice(readers)
        damaged = bytearray(data)
        for _ in range(rng.randint(1, 3)):
            damaged[rng.randrange(16, len(data))] = rng.choice((0, 1, 255, rng.randrange(256)))
        with contextlib.suppress(SplitterError):
            reader(bytes(damaged))
            read += 1
    assert 0 < read < ROUNDS
