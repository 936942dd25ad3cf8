"""Wins in 1: a cascade that takes the opponents' last marble, or a move that reaches the target.

This is the prover's last ply, where most of its time goes. The short cuts all rest on one fact:
adding a marble can only make a cascade reach further.
"""

from typing import Final

from psion_splitter.procs.ai.bitboard.board import THEM
from psion_splitter.procs.ai.bitboard.cascade import Cascades
from psion_splitter.procs.ai.costs import (
    COST_CLEAR_SUSPECTS,
    COST_GATHER,
    COST_PROOF_MOVE,
    COST_SIFT,
    COST_WIN_IN_ONE,
)
from psion_splitter.procs.ai.geometry import MAX_WORDS
from psion_splitter.procs.subset import Int, Long, array, inline

MANY_SUSPECTS: Final = 16  # on one band, it pays to clear suspects only if there are more
MOST_NEIGHBOURS: Final = 4


class WinInOne:
    """It misses no win. A *suspect* is a full square that has not yet been ruled out as a win."""

    def __init__(self, cascades: Cascades) -> None:
        self.cascades = cascades
        self.surges = cascades.surges
        self.bitboards = cascades.bitboards
        self.geometry = cascades.geometry
        self.rules = cascades.geometry.rules
        self.budget = cascades.budget
        self.proof_ply: Int = 0  # the moves made since the root
        self.barred_spot: Int = 0  # left out at the root; 0 for none
        self.suspects: list[Long] = array(MAX_WORDS)
        self.linked_suspects: list[Long] = array(MAX_WORDS)  # those with a full neighbour
        self.defences: list[Long] = array(MAX_WORDS)  # quiet moves that may yet stop a win
        # These bursts were played out at the root. Every other burst is *covered*: its cascade is
        # part of the cascade of one of these.
        self.uncovered: list[Long] = array(MAX_WORDS)

    def short_of_target(self, side: Int) -> Int:
        """The marbles that a side still needs. Above 1, the result may be only a lower bound."""
        rules = self.rules
        played = rules.marbles_played() + self.proof_ply
        if played + 1 < rules.target_score:
            return rules.target_score - played
        return rules.target_score - self.bitboards.marbles_of(side)

    def winning_spot(self, side: Int, killer: Int) -> Int:
        """A move that wins at once, or 0. The killer, unless it is 0, is tried first."""
        budget, geometry, bitboards = self.budget, self.geometry, self.bitboards
        if self.rules.target_score and self.short_of_target(side) == 1:
            return self.any_spot(side)
        top = bitboards.top
        words = geometry.word_count
        for each in range(1, words + 1):
            self.suspects[each] = bitboards.full_at(top + each) & bitboards.held[top + each + side]
        if self.proof_ply == 0 and self.barred_spot:
            barred = self.barred_spot
            self.suspects[geometry.word_by_spot[barred]] &= -1 - geometry.bit_by_spot[barred]
        budget.charge(COST_GATHER * words + COST_WIN_IN_ONE)
        if self.rules.target_score == 0:
            if words > 2:
                return self.winning_spot_in_bands(THEM - side, killer)
            if self.has_many_suspects():
                self.clear_suspects(THEM - side)
        word = 1
        bit: Long = 0
        if killer:
            word = geometry.word_by_spot[killer]
            bit = geometry.bit_by_spot[killer] & self.suspects[word]
        while not budget.stopped:
            if bit == 0:
                word = self.word_with_suspects()
                if word == 0:
                    break
                bit = self.suspects[word] & -self.suspects[word]
            if self.wins_by(word, bit, side):
                bitboards.top = top
                return geometry.spot_at(word, bit)
            if self.proof_ply == 0:
                self.uncovered[word] |= bit
            self.suspects[word] -= bit
            self.sift_suspects()
            bitboards.top = top
            bit = 0
        return 0

    def winning_spot_in_bands(self, opponent: Int, killer: Int) -> Int:
        """Find a win in 1 on a large board, where many suspects start with the same long surges.

        To play those only once, each suspect surges on the board that the one before it left. That
        can only help it, so it is tried again on the true board only if it seems to win.
        """
        geometry, bitboards, cascades = self.geometry, self.bitboards, self.cascades
        top = bitboards.top
        target = top + geometry.word_count
        word = 1
        bit: Long = 0
        if killer:
            word = geometry.word_by_spot[killer]
            bit = geometry.bit_by_spot[killer]
        if self.suspects[word] & bit:
            if cascades.cascade_in_bands(target, word, bit, opponent, False):
                bitboards.top = top
                return killer
            self.sift_suspects()
            bitboards.top = top
        self.clear_suspects(opponent)
        is_true_board = True
        winning = 0
        while winning == 0 and not self.budget.stopped:
            if (self.suspects[word] & bit) == 0:
                word = self.word_with_suspects()
                if word == 0:
                    break
                bit = self.suspects[word] & -self.suspects[word]
                is_true_board = bitboards.top == top
            if not cascades.cascade_in_bands(target, word, bit, opponent, True):
                self.sift_suspects()
            elif is_true_board:
                winning = geometry.spot_at(word, bit)
            else:
                bitboards.top = top
                is_true_board = True
        bitboards.top = top
        return winning

    @inline
    def first_suspect(self) -> Int:
        """The spot of a burst that the last look did not rule out, or 0 if there is none."""
        word = self.word_with_suspects()
        if word == 0:
            return 0
        return self.geometry.spot_at(word, self.suspects[word] & -self.suspects[word])

    @inline
    def word_with_suspects(self) -> Int:
        """The first such word, or 0."""
        for word in range(1, self.geometry.word_count + 1):
            if self.suspects[word]:
                return word
        return 0

    @inline
    def sift_suspects(self) -> None:
        """After bursts that the opponent survived, only a square that is still full can win."""
        bitboards = self.bitboards
        words = self.geometry.word_count
        for word in range(1, words + 1):
            self.suspects[word] &= bitboards.full_at(bitboards.top + word)
        self.budget.charge(COST_SIFT * words)
        self.budget.check_if_due()

    @inline
    def has_many_suspects(self) -> bool:
        """For a board of one band. It is false at the root, where `uncovered` must be filled in."""
        geometry = self.geometry
        if self.proof_ply == 0:
            return False
        count = geometry.popcount(self.suspects[1]) + geometry.popcount(self.suspects[2])
        return count > MANY_SUSPECTS

    def clear_suspects(self, opponent: Int) -> None:
        """Rule out many suspects together, by bursting all of their chains at once.

        That does at least as much as any one of the moves. So if the opponent survives it, a
        suspect that is no longer full cannot win. Nor can one that is left with no full neighbour,
        unless the opponent has so few squares that a single burst could take them all.
        """
        budget, geometry = self.budget, self.geometry
        bitboards, surges = self.bitboards, self.surges
        top = bitboards.top
        words = geometry.word_count
        while not budget.stopped:
            budget.charge(COST_CLEAR_SUSPECTS * max(words, 4))  # on a small board, calls dominate
            if not self.marks_linked_suspects():
                if bitboards.live_squares(opponent) > MOST_NEIGHBOURS:
                    for word in range(1, words + 1):
                        self.suspects[word] = 0
                break
            surges.trace_joint_surge()
            surges.play_surge(top + words, 0, opponent)
            if bitboards.is_wiped_out(opponent):
                break
            self.sift_suspects()
        bitboards.top = top

    @inline
    def marks_linked_suspects(self) -> bool:
        """Start a surge from each suspect that has a full neighbour. False if there is none."""
        bitboards, surges = self.bitboards, self.surges
        words = self.geometry.word_count
        for word in range(1, words + 1):
            surges.surging[word + 2] = bitboards.full_at(bitboards.top + word)
        surges.surging[words + 3] = 0
        surges.surging[words + 4] = 0
        linked: Long = 0
        for word in range(1, words + 1):
            self.linked_suspects[word] = 0
            if self.suspects[word]:
                self.linked_suspects[word] = self.suspects[word] & surges.reached_in(word)
                linked |= self.linked_suspects[word]
        for word in range(1, words + 1):
            surges.surging[word + 2] = self.linked_suspects[word]
        return linked != 0

    @inline
    def wins_by(self, word: Int, bit: Long, side: Int) -> bool:
        if self.cascades.play_cascade(word, bit, THEM - side, False):
            return True
        if self.rules.target_score == 0 or self.budget.stopped:
            return False
        return self.short_of_target(side) <= 0

    def narrow_defences(self, threat: Int, side: Int) -> None:
        """If the opponent threatens to win on that spot, keep only the defences out of its reach.

        A marble within the cascade's reach only lengthens it. To find the reach, this lends the
        side all the defending squares, plays the threat, and sees which of them are left.
        """
        budget, geometry, bitboards = self.budget, self.geometry, self.bitboards
        held_before = self.suspects  # that array is free between two looks for a win
        top = bitboards.top
        word = geometry.word_by_spot[threat]
        bit = geometry.bit_by_spot[threat]
        budget.charge(COST_PROOF_MOVE)
        if (bitboards.full_at(top + word) & bitboards.held[top + word + THEM - side] & bit) == 0:
            return
        for each in range(1, geometry.word_count + 1):
            held_before[each] = bitboards.held[top + each + side]
            bitboards.held[top + each + side] |= self.defences[each]
        is_threat = True
        if not self.cascades.play_cascade(word, bit, side, False):
            for each in range(1, geometry.word_count + 1):
                if bitboards.held[bitboards.top + each + side] & held_before[each]:
                    is_threat = False
        for each in range(1, geometry.word_count + 1):
            bitboards.held[top + each + side] = held_before[each]
            if is_threat:
                self.defences[each] &= bitboards.held[bitboards.top + each + side]
        bitboards.top = top
        budget.charge(COST_SIFT * geometry.word_count)

    def any_spot(self, side: Int) -> Int:
        geometry = self.geometry
        for word in range(1, geometry.word_count + 1):
            moves = self.bitboards.legal_moves(side, word)
            while moves:
                spot = geometry.spot_at(word, moves & -moves)
                if self.proof_ply or spot != self.barred_spot:
                    return spot
                moves &= moves - 1
        return 0
