"""The fields of procs/ai/params.py, with how far `splitter tune` may move each."""

from typing import NamedTuple

from psion_splitter.engines import MirroredEngine
from psion_splitter.procs.ai.endgame import movepicker


class Tunable(NamedTuple):
    field: str
    nudge: int  # enough to change the share of games won by a point or two
    least: int = 0
    most: int = 1000  # more could overflow 16 bits, or a list
    stage: str = ""  # for an array, the move picker's name for the slot

    def within_range(self, value: float) -> float:
        return min(max(value, self.least), self.most)

    def read(self, engine: MirroredEngine) -> int:
        value = engine.read(self.field)
        return int(value[getattr(movepicker, self.stage)] if self.stage else value)

    def write(self, engine: MirroredEngine, value: int) -> None:
        allowed = int(self.within_range(value))
        if self.stage:
            slots = list(engine.read(self.field))
            slots[getattr(movepicker, self.stage)] = allowed
            engine.write(self.field, slots[1:])
        else:
            engine.write(self.field, allowed)


_ALL = (
    Tunable("opening_share", 6, most=100),
    Tunable("ramp_length", 21, least=1),
    Tunable("peak_crowding", 7),
    Tunable("endgame_crowding", 8),
    Tunable("unreduced_moves", 6),
    Tunable("root_width", 8, least=1),
    Tunable("fail_low_margin", 98),
    Tunable("blend_percent", 21, most=100),
    Tunable("most_deficit", 70),
    # A ply's list has room for 24 moves, two of which are the hash move and the killer.
    Tunable("most_captures", 3, least=1, most=8),
    Tunable("quiescence_captures", 1, least=1, most=8),
    Tunable("most_quiets", 4, least=1, most=14),
    Tunable("least_rank", 7, most=50),
    Tunable("capture_reduction", 3),
    Tunable("move_reduction", 3),
    Tunable("midgame_futility", 10, most=200),
    Tunable("covered_depth", 11),
    Tunable("widen_depth", 14),
    Tunable("widen_margin", 280, most=2000),
    Tunable("square_value", 11, most=60),
    Tunable("capture_value", 17, most=100),
    Tunable("tempo", 56, least=-1000),
    Tunable("pattern_percent", 28, most=150),
    Tunable("burst_penalty", 35, least=-1000),
    Tunable("contact_value", 11),
    Tunable("depth_step", 4, least=1),
    Tunable("fill_reduction", 7, most=100),
    Tunable("root_quiet_reduction", 11, most=100),
    Tunable("distant_burst_reduction", 7, most=100),
    Tunable("settled_link_reduction", 14, most=100),
    Tunable("bursting_link_reduction", 7, most=100),
    Tunable("root_prune_margin", 4),
    Tunable("prune_margin", 6),
    *(
        Tunable("stage_reductions", 6, stage=stage)
        for stage in (
            *("CHAINS", "LONE_BURSTS", "SAFE_FILLS"),
            *("OTHER_BURSTS", "SAFE_QUIETS", "REMAINING"),
        )
    ),
    Tunable("quiet_reduction", 6, most=100),
    Tunable("endgame_futility", 17, most=200),
    Tunable("quiet_hash_depth", 8),
)
# By the name that params.py assigns to.
TUNABLES = {f"{each.field}[{each.stage}]" if each.stage else each.field: each for each in _ALL}
