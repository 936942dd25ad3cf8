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
        self.opening_share = self.by_kind(20, 5, 20, 10)
        self.ramp_length = self.by_kind(85, 85, 85, 85)
        self.peak_crowding = self.by_kind(85, 105, 85, 85)
        self.endgame_crowding = self.by_kind(95, 50, 95, 95)
        self.unreduced_moves = self.by_kind(9, 9, 9, 9)
        self.root_width = self.by_kind(23, 23, 23, 23)
        self.fail_low_margin = self.by_kind(160, 160, 160, 160)
        self.blend_percent = self.by_kind(38, 38, 38, 38)
        self.most_deficit = self.by_kind(125, 125, 125, 125)
        self.most_captures = self.by_kind(6, 6, 6, 6)
        self.quiescence_captures = self.by_kind(4, 4, 4, 4)
        self.most_quiets = self.by_kind(10, 10, 10, 10)
        self.least_rank = self.by_kind(14, 14, 14, 14)
        self.capture_reduction = self.by_kind(4, 4, 4, 4)
        self.move_reduction = self.by_kind(5, 5, 5, 5)
        self.midgame_futility = self.by_kind(20, 20, 20, 20)
        self.covered_depth = self.by_kind(18, 18, 18, 18)
        self.widen_depth = self.by_kind(36, 36, 36, 36)
        self.widen_margin = self.by_kind(500, 500, 500, 500)
        self.square_value = self.by_kind(38, 11, 38, 11)
        self.capture_value = self.by_kind(40, 57, 40, 57)
        self.tempo = self.by_kind(55, -78, 55, -78)
        self.pattern_percent = self.by_kind(10, 89, 10, 89)
        self.burst_penalty = self.by_kind(31, 27, 31, 27)
        self.contact_value = self.by_kind(0, 19, 0, 19)
        self.depth_step = self.by_kind(14, 9, 14, 9)
        self.fill_reduction = self.by_kind(0, 18, 0, 18)
        self.root_quiet_reduction = self.by_kind(3, 30, 3, 30)
        self.distant_burst_reduction = self.by_kind(0, 9, 0, 9)
        self.settled_link_reduction = self.by_kind(22, 25, 22, 25)
        self.bursting_link_reduction = self.by_kind(2, 15, 2, 15)
        self.root_prune_margin = self.by_kind(14, 1, 14, 1)
        self.prune_margin = self.by_kind(19, 6, 19, 6)
        self.stage_reductions[CHAINS] = self.by_kind(9, 9, 9, 9)
        self.stage_reductions[LONE_BURSTS] = self.by_kind(2, 2, 2, 2)
        self.stage_reductions[SAFE_FILLS] = self.by_kind(4, 4, 4, 4)
        self.stage_reductions[OTHER_BURSTS] = self.by_kind(20, 20, 20, 20)
        self.stage_reductions[SAFE_QUIETS] = self.by_kind(6, 6, 6, 6)
        self.stage_reductions[REMAINING] = self.by_kind(25, 25, 25, 25)
        self.quiet_reduction = self.by_kind(14, 12, 14, 12)
        self.endgame_futility = self.by_kind(35, 35, 35, 35)
        self.quiet_hash_depth = self.by_kind(8, 8, 8, 8)
