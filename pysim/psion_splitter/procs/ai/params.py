"""The AI's tuned values. `splitter tune` finds them, for one kind of game at a time."""

from typing import Final

from psion_splitter.procs.ai.endgame.movepicker import (
    CHAINS,
    LONE_BURSTS,
    OTHER_BURSTS,
    REMAINING,
    SAFE_FILLS,
    SAFE_QUIETS,
)
from psion_splitter.procs.ai.scores import SMALL_AREA
from psion_splitter.procs.rules import Rules
from psion_splitter.procs.subset import Int, array

# The kinds of game. A melee becomes a duel once only two players are left.
SMALL_DUEL: Final = 1
LARGE_DUEL: Final = 2
SMALL_MELEE: Final = 3
LARGE_MELEE: Final = 4


class Params:
    """Depths and reductions are in eighths of a ply, unless a comment says otherwise."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.game_kind: Int = 0  # the one that the values are for

        # The pace. A move's share of the budget rises from the opening's to a peak, over a ramp.
        self.opening_share: Int = 0  # a percentage
        self.ramp_length: Int = 0  # in crowding
        self.peak_crowding: Int = 0
        self.endgame_crowding: Int = 0  # where the learned evaluation stops being worth its cost

        # The midgame's root. The first moves get the full depth, and each later one an eighth less.
        self.unreduced_moves: Int = 0
        self.root_width: Int = 0  # a later move is searched only if its old score beats the best
        # A move that the budget cuts short is played if its old score beats the best by this much.
        self.fail_low_margin: Int = 0
        # A move keeps this percentage of its deficit at one ply, as a penalty in later iterations.
        self.blend_percent: Int = 0
        self.most_deficit: Int = 0

        # The midgame's search. A node lists only so many moves, and no quiet one of a low rank.
        self.most_captures: Int = 0
        self.quiescence_captures: Int = 0
        self.most_quiets: Int = 0
        self.least_rank: Int = 0
        # A move is reduced by these for each earlier capture, and for each other earlier move.
        self.capture_reduction: Int = 0
        self.move_reduction: Int = 0
        self.midgame_futility: Int = 0  # the margin, for each eighth of a ply that is left
        self.covered_depth: Int = 0  # up to here, a burst within an earlier cascade is pruned
        # Above this depth, the unlisted moves are tried too, if all the listed ones score the
        # margin below the static evaluation.
        self.widen_depth: Int = 0
        self.widen_margin: Int = 0

        # The endgame's evaluation
        self.square_value: Int = 0
        # Each full square that a surge takes is worth only this, since much is soon taken back.
        self.capture_value: Int = 0
        self.tempo: Int = 0  # for the side to move

        # The endgame's root
        # A quiet move loses this percentage of its deficit in the midgame's evaluation.
        self.pattern_percent: Int = 0
        self.burst_penalty: Int = 0  # a burst loses this instead
        self.contact_value: Int = 0  # only for the first order of the bursts
        self.depth_step: Int = 0  # from one iteration to the next
        # These are late-move reductions, in 1/32 ply for each earlier move of its kind.
        self.fill_reduction: Int = 0  # a quiet move that fills a square
        self.root_quiet_reduction: Int = 0  # any other quiet move
        self.distant_burst_reduction: Int = 0  # a move on any chain that touches no opponent
        # On one chain, a move's marble either settles after the shared cascade or bursts again.
        self.settled_link_reduction: Int = 0
        self.bursting_link_reduction: Int = 0
        # A move is pruned once its reduction exceeds the depth by this much.
        self.root_prune_margin: Int = 0

        # The endgame's search
        self.prune_margin: Int = 0
        self.stage_reductions: list[Int] = array(REMAINING)  # by the move picker's stage
        self.quiet_reduction: Int = 0  # for each earlier quiet move
        self.endgame_futility: Int = 0
        self.quiet_hash_depth: Int = 0  # up to here, a quiet hash move waits for its own stage

    def suit_game(self) -> None:
        """While the kind of game stays the same, this leaves alone what the tuner has set."""
        rules = self.rules
        players_left = 0
        for player in range(1, rules.player_count + 1):
            if not rules.is_out[player]:
                players_left += 1
        kind = SMALL_MELEE if players_left > 2 else SMALL_DUEL
        if rules.board_area() > SMALL_AREA:
            kind += LARGE_DUEL - SMALL_DUEL
        if kind != self.game_kind:
            self.game_kind = kind
            self.load_values()

    def by_kind(self, small_duel: Int, large_duel: Int, small_melee: Int, large_melee: Int) -> Int:
        if self.game_kind <= LARGE_DUEL:
            return small_duel if self.game_kind == SMALL_DUEL else large_duel
        return small_melee if self.game_kind == SMALL_MELEE else large_melee

    def load_values(self) -> None:
        """This is not charged, or the AI's move would depend on what it was asked before."""
        self.opening_share = self.by_kind(20, 12, 12, 13)
        self.ramp_length = self.by_kind(85, 92, 62, 92)
        self.peak_crowding = self.by_kind(85, 107, 98, 112)
        self.endgame_crowding = self.by_kind(95, 46, 100, 99)
        self.unreduced_moves = self.by_kind(9, 8, 12, 13)
        self.root_width = self.by_kind(23, 18, 29, 18)
        self.fail_low_margin = self.by_kind(160, 220, 114, 197)
        self.blend_percent = self.by_kind(38, 33, 53, 51)
        self.most_deficit = self.by_kind(125, 135, 132, 134)
        self.most_captures = self.by_kind(6, 7, 5, 7)
        self.quiescence_captures = self.by_kind(4, 3, 4, 5)
        self.most_quiets = self.by_kind(10, 14, 14, 12)
        self.least_rank = self.by_kind(14, 10, 8, 9)
        self.capture_reduction = self.by_kind(4, 4, 4, 1)
        self.move_reduction = self.by_kind(5, 7, 2, 2)
        self.midgame_futility = self.by_kind(20, 24, 22, 13)
        self.covered_depth = self.by_kind(18, 19, 15, 17)
        self.widen_depth = self.by_kind(36, 30, 35, 44)
        self.widen_margin = self.by_kind(500, 369, 635, 533)
        self.square_value = self.by_kind(38, 19, 45, 19)
        self.capture_value = self.by_kind(40, 64, 40, 42)
        self.tempo = self.by_kind(55, -90, -12, -58)
        self.pattern_percent = self.by_kind(10, 97, 4, 76)
        self.burst_penalty = self.by_kind(31, 38, 47, 46)
        self.contact_value = self.by_kind(0, 24, 1, 20)
        self.depth_step = self.by_kind(14, 9, 14, 10)
        self.fill_reduction = self.by_kind(0, 14, 0, 13)
        self.root_quiet_reduction = self.by_kind(3, 40, 5, 31)
        self.distant_burst_reduction = self.by_kind(0, 8, 3, 11)
        self.settled_link_reduction = self.by_kind(22, 23, 25, 23)
        self.bursting_link_reduction = self.by_kind(2, 16, 2, 17)
        self.root_prune_margin = self.by_kind(14, 1, 15, 1)
        self.prune_margin = self.by_kind(19, 16, 24, 7)
        self.stage_reductions[CHAINS] = self.by_kind(9, 8, 8, 7)
        self.stage_reductions[LONE_BURSTS] = self.by_kind(2, 2, 3, 2)
        self.stage_reductions[SAFE_FILLS] = self.by_kind(4, 2, 1, 9)
        self.stage_reductions[OTHER_BURSTS] = self.by_kind(20, 19, 18, 21)
        self.stage_reductions[SAFE_QUIETS] = self.by_kind(6, 9, 7, 5)
        self.stage_reductions[REMAINING] = self.by_kind(25, 24, 24, 23)
        self.quiet_reduction = self.by_kind(14, 15, 15, 11)
        self.endgame_futility = self.by_kind(35, 45, 35, 36)
        self.quiet_hash_depth = self.by_kind(8, 4, 15, 9)
