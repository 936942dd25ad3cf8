"""Forced wins and losses. It leaves out no move that could matter, so what it says is so."""

from typing import Final

from psion_splitter.procs.ai.cascades import Cascades
from psion_splitter.procs.ai.codes import MAX_PLY
from psion_splitter.procs.ai.planes import THEM, US
from psion_splitter.procs.ai.prices import (
    WORK_TO_LOOK,
    WORK_TO_STEP,
)
from psion_splitter.procs.ai.wins import Wins
from psion_splitter.procs.subset import Int, Long, array, inline

UNPROVEN: Final = -1
MOST_PROOF_MOVES: Final = 7  # the plies that the planes have tiers for


class Prover:
    """Each question is about the player to move, and leaves the game as it is.

    The answer is a number of moves by the winner, the fewest; or 0 if it is sure that `most` are
    too few; or UNPROVEN if the budget of cost units ran out or the app asked to stop. Unless just
    two players have marbles, only a win in 1 can be proven, and the rest is UNPROVEN.
    """

    def __init__(self, cascades: Cascades) -> None:
        self.cascades = cascades
        self.planes = cascades.planes
        self.layout = cascades.layout
        self.rules = cascades.layout.rules
        self.meter = cascades.meter
        self.wins = Wins(cascades)
        # A move to leave out; 0 for none. Assess still chooses it if there is no other.
        self.barred_square: Int = 0  # whoever sets it clears it
        self.proof_move: Int = 0  # a square; each question says which
        self.proof_spot: Int = 0
        self.is_duel: bool = False
        self.refuters: list[Int] = array(MAX_PLY)  # the last spot to succeed, by plies left

    def win_in(self, most: Int, budget: Long) -> Int:
        """How soon the mover can force a win. The proof move starts it."""
        if not self.open_proof(budget):
            return UNPROVEN
        return self.close_proof(self.soonest_win(0, most))

    def move_wins_in(self, square: Int, most: Int, budget: Long) -> Int:
        """How soon a legal square forces a win, counting itself."""
        if not self.open_proof(budget):
            return UNPROVEN
        return self.close_proof(self.soonest_win(self.layout.spot_by_square[square], most))

    def loss_in(self, most: Int, budget: Long) -> Int:
        """How soon the mover must lose. The proof move escapes, or holds out longest, if any."""
        if not self.open_proof(budget):
            return UNPROVEN
        return self.close_proof(self.soonest_loss(0, most))

    def move_loses_in(self, square: Int, most: Int, budget: Long) -> Int:
        """How soon a legal square lets the opponent force a win. The proof move is that reply."""
        if not self.open_proof(budget):
            return UNPROVEN
        return self.close_proof(self.soonest_loss(self.layout.spot_by_square[square], most))

    def open_proof(self, budget: Long) -> bool:
        self.proof_move = 0
        self.meter.start_work(budget)
        if self.rules.turn == 0:
            return False
        self.begin_proving()
        return True

    def close_proof(self, moves: Int) -> Int:
        if self.proof_spot and moves != UNPROVEN:
            self.proof_move = self.layout.square_by_spot[self.proof_spot]
        return moves

    def begin_proving(self) -> None:
        """Load the game. Forget earlier proofs, which must not sway the choice among equals."""
        rules, layout = self.rules, self.layout
        layout.map_squares()
        self.planes.load_planes()
        barred = self.barred_square
        self.wins.barred_spot = layout.spot_by_square[barred] if barred else 0
        for plies in range(1, MAX_PLY + 1):
            self.refuters[plies] = 0
        for word in range(1, layout.word_count + 1):
            self.wins.uncovered[word] = 0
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
                self.proof_spot = self.good_spot(2 * moves - 1, US)
            elif self.succeeds(spot, 2 * moves - 1, US):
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
                escape = self.good_spot(2 * moves, US)
            else:
                escape = spot if self.succeeds(spot, 2 * moves, US) else 0
            if self.meter.stopped:
                return UNPROVEN
            if escape == 0:
                if spot:
                    self.proof_spot = self.refuters[2 * moves - 1]
                return moves
            if spot == 0:
                self.proof_spot = escape
        return 0

    def good_spot(self, plies: Int, side: Int) -> Int:
        """A move that wins within an odd number of plies, or survives an even number; or 0."""
        meter, layout, planes = self.meter, self.layout, self.planes
        if plies & 1:
            found = self.finishing_spot(side)
            if found:
                self.refuters[plies] = found
            if found or plies == 1:
                return found
        liked = self.refuters[plies]
        meter.work += WORK_TO_LOOK
        if liked and planes.open_to(side, layout.word_by_spot[liked]) & layout.bit_by_spot[liked]:
            if self.succeeds(liked, plies, side):
                return liked
        for word in range(1, layout.word_count + 1):
            moves = planes.open_to(side, word) & planes.full_at(planes.tier + word)
            while moves and not meter.stopped:
                spot = layout.spot_at(word, moves & -moves)
                moves &= moves - 1
                if spot != liked and self.succeeds(spot, plies, side):
                    self.refuters[plies] = spot
                    return spot
        return self.good_calm_spot(plies, side, liked)

    @inline
    def good_calm_spot(self, plies: Int, side: Int, tried: Int) -> Int:
        """The same among the moves that burst nothing."""
        meter, layout, planes, wins = self.meter, self.layout, self.planes, self.wins
        may_rule_out = plies == 2 and self.rules.target_score == 0
        if may_rule_out:
            for word in range(1, layout.word_count + 1):
                wins.defences[word] = planes.open_to(side, word)
        threat = 0
        for word in range(1, layout.word_count + 1):
            moves = planes.open_to(side, word) & (-1 - planes.full_at(planes.tier + word))
            while moves and not meter.stopped:
                if may_rule_out:
                    if self.refuters[1] != threat:
                        threat = self.refuters[1]
                        wins.rule_out_calm(threat, side)
                    moves &= wins.defences[word]
                    if moves == 0:
                        break
                spot = layout.spot_at(word, moves & -moves)
                moves &= moves - 1
                if spot != tried and self.succeeds(spot, plies, side):
                    self.refuters[plies] = spot
                    return spot
        return 0

    @inline
    def finishing_spot(self, side: Int) -> Int:
        """A move that wins at once, or 0."""
        winning = self.wins.winning_spot(side, self.refuters[1])
        if winning:
            self.refuters[1] = winning
        return winning

    def succeeds(self, spot: Int, plies: Int, side: Int) -> bool:
        """Whether this move does what good_spot asks."""
        meter, layout, planes = self.meter, self.layout, self.planes
        if self.wins.proof_ply == 0 and spot == self.wins.barred_spot:
            return False
        word = layout.word_by_spot[spot]
        bit = layout.bit_by_spot[spot]
        tier = planes.tier
        holding = planes.held[tier + word + side]
        good = False
        if planes.full_at(tier + word) & bit:
            good = self.cascades.set_off(word, bit, THEM - side, False)
        else:
            planes.drop_marble(tier + word, bit, side)
        meter.work += WORK_TO_STEP
        if meter.work >= meter.next_check:
            meter.check_work()
        self.wins.proof_ply += 1
        if self.rules.target_score and not (good or meter.stopped):
            good = self.wins.lacks(side) <= 0
        if plies > 1 and not good and not meter.stopped:
            if plies == 2:
                good = self.finishing_spot(THEM - side) == 0
            else:
                good = self.good_spot(plies - 1, THEM - side) == 0
        self.wins.proof_ply -= 1
        if planes.tier == tier:
            planes.lift_marble(tier + word, bit, side, holding)
        planes.tier = tier
        return good and not meter.stopped
