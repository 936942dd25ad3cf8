"""Wins at once: a cascade that takes the rivals' last marble, or a move that reaches the target."""

from typing import Final

from psion_splitter.procs.ai.cascades import Cascades
from psion_splitter.procs.ai.layout import MAX_WORDS
from psion_splitter.procs.ai.planes import THEM
from psion_splitter.procs.ai.prices import (
    WORK_TO_CLEAR_SUSPECTS,
    WORK_TO_GATHER,
    WORK_TO_PROVE,
    WORK_TO_SIFT,
    WORK_TO_STEP,
)
from psion_splitter.procs.subset import Int, Long, array, inline, narrow

MANY_SUSPECTS: Final = 16
MOST_NEIGHBOURS: Final = 4


class Wins:
    """The prover's last ply. It misses none."""

    def __init__(self, cascades: Cascades) -> None:
        self.cascades = cascades
        self.planes = cascades.planes
        self.layout = cascades.layout
        self.rules = cascades.layout.rules
        self.meter = cascades.meter
        self.proof_ply: Int = 0  # marbles added to the game's
        self.barred_spot: Int = 0  # left out of the first ply; 0 for none
        self.suspects: list[Long] = array(MAX_WORDS)  # full squares that may yet win
        self.linked_suspects: list[Long] = array(MAX_WORDS)
        self.defences: list[Long] = array(MAX_WORDS)  # quiet moves that may yet stop a win
        # Those tried in the first ply. The cascade of any other is part of one of theirs.
        self.uncovered: list[Long] = array(MAX_WORDS)

    def lacks(self, side: Int) -> Int:
        """The marbles that a side is short of the target; more than 1 if it is out of reach."""
        rules = self.rules
        played = rules.marbles_played() + self.proof_ply
        if played + 1 < rules.target_score:
            return rules.target_score - played
        return rules.target_score - self.planes.marbles_of(side)

    def winning_spot(self, side: Int, liked: Int) -> Int:
        """A move that wins at once, or 0. The liked spot, if any, is tried first."""
        meter, layout, planes = self.meter, self.layout, self.planes
        if self.rules.target_score and self.lacks(side) == 1:
            return self.any_spot(side)
        tier = planes.tier
        words = layout.word_count
        for each in range(1, words + 1):
            self.suspects[each] = planes.full_at(tier + each) & planes.held[tier + each + side]
        if self.proof_ply == 0 and self.barred_spot:
            barred = self.barred_spot
            self.suspects[layout.word_by_spot[barred]] &= -1 - layout.bit_by_spot[barred]
        meter.work += narrow(WORK_TO_GATHER * words) + WORK_TO_PROVE
        if self.rules.target_score == 0 and (words > 2 or self.is_tangled()):
            self.clear_suspects(THEM - side)
        word = 1
        bit: Long = 0
        if liked:
            word = layout.word_by_spot[liked]
            bit = layout.bit_by_spot[liked] & self.suspects[word]
        while not meter.stopped:
            if bit == 0:
                word = 1
                while self.suspects[word] == 0:
                    if word == words:
                        return 0
                    word += 1
                bit = self.suspects[word] & -self.suspects[word]
            if self.wins_by(word, bit, side):
                planes.tier = tier
                return layout.spot_at(word, bit)
            if self.proof_ply == 0:
                self.uncovered[word] |= bit
            # A square that this cascade left less than full has none that reaches further.
            self.suspects[word] -= bit
            for each in range(1, words + 1):
                self.suspects[each] &= planes.full_at(planes.tier + each)
            planes.tier = tier
            bit = 0
            meter.work += narrow(WORK_TO_SIFT * words)
            if meter.work >= meter.next_check:
                meter.check_work()
        return 0

    @inline
    def is_tangled(self) -> bool:
        """Whether a board of one band has so many suspects that clearing them pays."""
        if self.proof_ply == 0:
            return False
        count = self.layout.count_bits(self.suspects[1]) + self.layout.count_bits(self.suspects[2])
        return count > MANY_SUSPECTS

    def clear_suspects(self, rival: Int) -> None:
        """Many squares have much the same cascade, so burst all their chains at once.

        That can only help a move. So if it leaves the rival standing, a square that it leaves less
        than full cannot win, and nor can one that it leaves with no full neighbour.
        """
        meter, layout, planes, surges = self.meter, self.layout, self.planes, self.cascades.surges
        tier = planes.tier
        words = layout.word_count
        while not meter.stopped:
            meter.work += narrow(WORK_TO_CLEAR_SUSPECTS * max(words, 4))  # much of it is calls
            if not self.marks_linked_suspects():
                if planes.live_squares(rival) > MOST_NEIGHBOURS:
                    for word in range(1, words + 1):
                        self.suspects[word] = 0
                break
            surges.surge_together()
            surges.burst_surge(tier + words, 0, rival)
            if planes.is_wiped_out(rival):
                break
            for word in range(1, words + 1):
                self.suspects[word] &= planes.full_at(planes.tier + word)
            meter.check_work()
        planes.tier = tier

    @inline
    def marks_linked_suspects(self) -> bool:
        """Start a surge from each suspect that has a full neighbour. False if none has."""
        layout, planes, surges = self.layout, self.planes, self.cascades.surges
        words = layout.word_count
        for word in range(1, words + 1):
            surges.surging[word + 2] = planes.full_at(planes.tier + word)
        surges.surging[words + 3] = 0
        surges.surging[words + 4] = 0
        linked: Long = 0
        for word in range(1, words + 1):
            self.linked_suspects[word] = self.suspects[word] & surges.reached_in(word)
            linked |= self.linked_suspects[word]
        for word in range(1, words + 1):
            surges.surging[word + 2] = self.linked_suspects[word]
        return linked != 0

    @inline
    def wins_by(self, word: Int, bit: Long, side: Int) -> bool:
        if self.cascades.set_off(word, bit, THEM - side, False):
            return True
        if self.rules.target_score == 0 or self.meter.stopped:
            return False
        return self.lacks(side) <= 0

    def rule_out_calm(self, threat: Int, side: Int) -> None:
        """If the rival threatens to win on that spot, keep only the defences that it cannot reach.

        Another marble only lengthens a cascade, so no other quiet move can stop it.
        """
        meter, layout, planes = self.meter, self.layout, self.planes
        tier = planes.tier
        word = layout.word_by_spot[threat]
        bit = layout.bit_by_spot[threat]
        meter.work += WORK_TO_STEP
        if (planes.full_at(tier + word) & planes.held[tier + word + THEM - side] & bit) == 0:
            return
        for each in range(1, layout.word_count + 1):
            self.suspects[each] = planes.held[tier + each + side]
            planes.held[tier + each + side] |= self.defences[each]
        is_threat = True
        if not self.cascades.set_off(word, bit, side, False):
            for each in range(1, layout.word_count + 1):
                if planes.held[planes.tier + each + side] & self.suspects[each]:
                    is_threat = False
        for each in range(1, layout.word_count + 1):
            planes.held[tier + each + side] = self.suspects[each]
            if is_threat:
                self.defences[each] &= planes.held[planes.tier + each + side]
        planes.tier = tier
        meter.work += narrow(WORK_TO_SIFT * layout.word_count)

    def any_spot(self, side: Int) -> Int:
        layout = self.layout
        for word in range(1, layout.word_count + 1):
            moves = self.planes.open_to(side, word)
            while moves:
                spot = layout.spot_at(word, moves & -moves)
                if self.proof_ply or spot != self.barred_spot:
                    return spot
                moves &= moves - 1
        return 0
