"""Forced wins and losses. It leaves out no move that could matter, so what it says is so."""

from typing import Final

from psion_splitter.procs.ai.board import MAX_PLY, Board
from psion_splitter.procs.ai.codes import CODES
from psion_splitter.procs.ai.meter import Meter
from psion_splitter.procs.ai.prices import (
    WORK_TO_GATHER,
    WORK_TO_LOOK,
    WORK_TO_PROVE,
    WORK_TO_SIFT,
    WORK_TO_STEP,
    WORK_TO_SUSPECT,
)
from psion_splitter.procs.rules import MAX_AREA, Rules
from psion_splitter.procs.subset import Int, Long, array, inline, narrow

UNPROVEN: Final = -1
FEW_SUSPECTS: Final = 3
MOST_PROOF_MOVES: Final = 7  # the plies that the board has layers for


class Prover:
    """Each question is about the player to move, and leaves the game as it is.

    The answer is a number of moves by the winner, the fewest; or 0 if it is sure that `most` are
    too few; or UNPROVEN if the budget of cost units ran out or the app asked to stop. Unless just
    two players have marbles, only a win in 1 can be proven, and the rest is UNPROVEN.
    """

    def __init__(self, rules: Rules, meter: Meter, board: Board) -> None:
        self.rules = rules
        self.meter = meter
        self.board = board
        self.proof_move: Int = 0  # a square; each question says which
        self.proof_spot: Int = 0
        self.is_duel: bool = False
        self.proof_ply: Int = 0  # marbles added to the game's
        self.refuters: list[Int] = array(MAX_PLY)  # the last spot to succeed, by plies left
        self.suspects: list[Int] = array(MAX_AREA)  # full squares that may yet win at once

    def win_in(self, most: Int, budget: Long) -> Int:
        """How soon the mover can force a win. The proof move starts it."""
        if not self.open_proof(budget):
            return UNPROVEN
        return self.close_proof(self.soonest_win(0, most))

    def move_wins_in(self, square: Int, most: Int, budget: Long) -> Int:
        """How soon a legal square forces a win, counting itself."""
        if not self.open_proof(budget):
            return UNPROVEN
        return self.close_proof(self.soonest_win(self.board.spot_of(square), most))

    def loss_in(self, most: Int, budget: Long) -> Int:
        """How soon the mover must lose. The proof move escapes, or holds out longest, if any."""
        if not self.open_proof(budget):
            return UNPROVEN
        return self.close_proof(self.soonest_loss(0, most))

    def move_loses_in(self, square: Int, most: Int, budget: Long) -> Int:
        """How soon a legal square lets the opponent force a win. The proof move is that reply."""
        if not self.open_proof(budget):
            return UNPROVEN
        return self.close_proof(self.soonest_loss(self.board.spot_of(square), most))

    def open_proof(self, budget: Long) -> bool:
        self.proof_move = 0
        self.meter.start_work(budget)
        if self.rules.turn == 0:
            return False
        self.board.load_position()
        self.begin_proving()
        return True

    def close_proof(self, moves: Int) -> Int:
        if self.proof_spot and moves != UNPROVEN:
            self.proof_move = self.board.square_of(self.proof_spot)
        return moves

    def begin_proving(self) -> None:
        """Forget earlier proofs, which must not sway the choice among equal moves."""
        rules = self.rules
        for plies in range(1, MAX_PLY + 1):
            self.refuters[plies] = 0
        rivals = 0
        self.is_duel = True
        for player in range(1, rules.player_count + 1):
            if rules.is_out[player]:
                if rules.score[player]:
                    self.is_duel = False
            elif player != rules.turn:
                rivals += 1
        if rivals > 1:
            self.is_duel = False

    def soonest_win(self, spot: Int, most: Int) -> Int:
        """On the loaded board, by that spot, or by any if it is 0."""
        self.proof_spot = 0
        for moves in range(1, most + 1):
            if moves > MOST_PROOF_MOVES or (moves > 1 and not self.is_duel):
                return UNPROVEN
            if spot == 0:
                self.proof_spot = self.good_spot(2 * moves - 1, True)
            elif self.succeeds(spot, 2 * moves - 1, True):
                self.proof_spot = spot
            if self.meter.stopped:
                return UNPROVEN
            if self.proof_spot:
                return moves
        return 0

    def soonest_loss(self, spot: Int, most: Int) -> Int:
        """On the loaded board, after that spot, or after every one if it is 0."""
        self.proof_spot = 0
        for moves in range(1, most + 1):
            if moves > MOST_PROOF_MOVES or not self.is_duel:
                return UNPROVEN
            if spot == 0:
                escape = self.good_spot(2 * moves, True)
            else:
                escape = spot if self.succeeds(spot, 2 * moves, True) else 0
            if self.meter.stopped:
                return UNPROVEN
            if escape == 0:
                if spot:
                    self.proof_spot = self.refuters[2 * moves - 1]
                return moves
            if spot == 0:
                self.proof_spot = escape
        return 0

    def good_spot(self, plies: Int, ours: bool) -> Int:
        """A move that wins within an odd number of plies, or survives an even number; or 0."""
        meter, board = self.meter, self.board
        if plies & 1:
            found = self.winning_spot(ours)
            if found:
                self.refuters[plies] = found
            if found or plies == 1:
                return found
        hits = 0 if ours else CODES
        layer = board.layer
        liked = self.refuters[plies]
        if liked and board.is_open[board.cells[layer + liked] + hits]:
            if self.succeeds(liked, plies, ours):
                return liked
        for sweep in range(2):  # full squares, then the rest
            meter.work += narrow(WORK_TO_LOOK * board.layer_size)
            for spot in range(board.span + 1, board.layer_size):
                code = board.cells[layer + spot] + hits
                if board.is_ready[code] != sweep and board.is_open[code] and spot != liked:
                    if self.succeeds(spot, plies, ours):
                        self.refuters[plies] = spot
                        return spot
                    if meter.stopped:
                        return 0
        return 0

    def succeeds(self, spot: Int, plies: Int, ours: bool) -> bool:
        """Whether this move does what good_spot asks."""
        meter, board = self.meter, self.board
        if self.proof_ply == 0 and spot == board.barred_spot:
            return False
        layer = board.layer
        was = board.cells[layer + spot]
        code = board.after_hit[was + (0 if ours else CODES)]
        good = False
        if code:
            board.cells[layer + spot] = code
        else:
            good = board.burst(spot, ours)
        meter.work += WORK_TO_STEP
        if meter.work >= meter.next_check:
            meter.check_work()
        self.proof_ply += 1
        if self.rules.target_score and not good:
            good = self.lacks(ours) <= 0
        if plies > 1 and not good and not meter.stopped:
            good = self.good_spot(plies - 1, not ours) == 0
        self.proof_ply -= 1
        board.layer = layer
        board.cells[layer + spot] = was
        return good and not meter.stopped

    def lacks(self, ours: bool) -> Int:
        """The marbles that a side is short of the target; more than 1 if it is out of reach."""
        rules = self.rules
        played = rules.marbles_played() + self.proof_ply
        if played + 1 < rules.target_score:
            return rules.target_score - played
        held = self.board.count_our_marbles()
        return rules.target_score - (held if ours else played - held)

    @inline
    def wins_at_once(self, at_ply: Int) -> bool:
        """Whether the side to move on a ply of a search, from 1, has a win in 1."""
        self.proof_ply = at_ply - 1
        winning = self.winning_spot((at_ply & 1) == 1)
        self.proof_ply = 0
        return winning != 0

    def winning_spot(self, ours: bool) -> Int:
        """A move that wins at once, or 0."""
        meter, board = self.meter, self.board
        hits = 0 if ours else CODES
        layer = board.layer
        if self.rules.target_score:
            if self.lacks(ours) == 1:
                for spot in range(board.span + 1, board.layer_size):
                    if board.is_open[board.cells[layer + spot] + hits]:
                        if self.proof_ply or spot != board.barred_spot:
                            return spot
        count = 0
        for slot in range(layer + board.span + 1, layer + board.layer_size):
            if board.is_ready[board.cells[slot] + hits]:
                if self.proof_ply or slot != board.barred_spot:
                    count += 1
                    self.suspects[count] = slot
        meter.work += narrow(WORK_TO_GATHER * board.layer_size) + WORK_TO_PROVE
        slot = layer + self.refuters[1] if self.proof_ply else layer
        if self.proof_ply and count > FEW_SUSPECTS and self.rules.target_score == 0:
            return self.winning_suspect(count, ours)
        while count and not meter.stopped:
            if slot == layer or board.is_ready[board.cells[slot] + hits] == 0:
                slot = self.suspects[count]
            if self.succeeds(slot - layer, 1, ours):
                return slot - layer
            # A square that this cascade left less than full has none that reaches further.
            meter.work += narrow(WORK_TO_SIFT * count)
            kept = 0
            for place in range(1, count + 1):
                suspect = self.suspects[place]
                if board.is_ready[board.cells[suspect + board.layer_size] + hits]:
                    if suspect != slot:
                        kept += 1
                        self.suspects[kept] = suspect
                elif layer == 0 and suspect != slot:
                    board.is_covered[suspect] = True
            count = kept
            slot = layer
        return 0

    def winning_suspect(self, listed: Int, ours: bool) -> Int:
        """The same among many full squares, whose cascades are mostly one and the same.

        Bursting a chain beforehand can only help a move, so one that fails even then is cleared.
        """
        meter, board = self.meter, self.board
        hits = 0 if ours else CODES
        layer = board.layer
        start = layer + self.refuters[1]
        count = listed
        place = count
        while start == layer or not self.is_linked(start, hits):
            if place == 0:
                start = 0
                break
            start = self.suspects[place]
            place -= 1
        meter.work += narrow(WORK_TO_SUSPECT * (count - place + 1))
        winner = 0
        if start:
            if board.burst_chain(start - layer, ours):
                winner = start - layer
        shared = board.layer
        result = shared
        tried = 0
        while winner == 0 and not meter.stopped:
            meter.work += narrow(WORK_TO_SIFT * count) + WORK_TO_SUSPECT
            kept = 0
            for at in range(1, count + 1):
                suspect = self.suspects[at]
                if (
                    board.is_ready[board.cells[suspect - layer + result] + hits]
                    and suspect != tried
                ):
                    kept += 1
                    self.suspects[kept] = suspect
            count = kept
            if count == 0:
                break
            tried = self.suspects[count]
            board.layer = shared
            result = shared + board.layer_size
            if board.burst(tried - layer, ours):
                winner = tried - layer
                if shared != layer:
                    # Try it in earnest. That takes the shared layer's place.
                    board.layer = layer
                    result = shared
                    shared = layer
                    if not board.burst(winner, ours):
                        winner = 0
        board.layer = layer
        return 0 if meter.stopped else winner

    @inline
    def is_linked(self, at: Int, side: Int) -> bool:
        """Whether the mover has a full square there, and another beside it."""
        board = self.board
        if board.is_ready[board.cells[at] + side] == 0:
            return False
        across = (
            board.is_ready[board.cells[at - 1] + side] + board.is_ready[board.cells[at + 1] + side]
        )
        above = board.is_ready[board.cells[at - board.span] + side]
        return across + above + board.is_ready[board.cells[at + board.span] + side] > 0
