"""The search for a crowded board, where cascades decide the game. Scores are for the mover."""

from typing import Final

from psion_splitter.procs.ai.chains import Chains
from psion_splitter.procs.ai.codes import CODES, CROSSES, SURE_WIN, WIN
from psion_splitter.procs.ai.ordering import SPOT_MASK, Ordering
from psion_splitter.procs.ai.prices import (
    WORK_TO_FIGHT,
    WORK_TO_PICK,
    WORK_TO_RESET,
    WORK_TO_STRIKE,
)
from psion_splitter.procs.ai.waves import Waves
from psion_splitter.procs.rules import SQUARES
from psion_splitter.procs.subset import Int, Long, array, inline, narrow

LAST_PLY: Final = 8  # each but the first and last may take two of the board's layers
PASS: Final = 0  # stands for all quiet moves where none can matter yet
CALM_LIST: Final = 12  # quiet moves kept for each side, by their rank before the search
CALM_WIDTH: Final = 3  # of those, tried in one position
LONE_DEPTH: Final = 4  # with fewer plies left, a full square with no full neighbour is not tried


class Ending:
    """Alpha-beta over chains, whose squares share one cascade. Our side moves on odd plies."""

    def __init__(self, ordering: Ordering, waves: Waves) -> None:
        self.ordering = ordering
        self.waves = waves
        self.meter = waves.meter
        self.board = waves.board
        self.chains = Chains(waves)
        self.end_ply: Int = 0
        self.at_stake: Int = 0  # marbles on the board
        self.strikers: list[Int] = array(LAST_PLY)  # the last move to be best, by ply
        self.counters: list[Int] = array(2 * SQUARES)  # the same, by the move before and the side
        self.calm_spots: list[Int] = array(2 * CALM_LIST)

    def begin_ending(self, played: Int) -> None:
        """Forget the last search, which must not sway this one."""
        board, ordering = self.board, self.ordering
        self.at_stake = played
        self.chains.link_count = 0
        self.end_ply = 1
        for ply in range(1, LAST_PLY + 1):
            self.strikers[ply] = 0
        for key in range(1, 2 * board.layer_size + 1):
            self.counters[key] = 0
        self.meter.work += narrow(WORK_TO_RESET * board.layer_size)
        self.waves.begin_waves()
        for side in range(2):
            self.meter.check_work()
            last = ordering.list_moves(1, 0, CALM_LIST, narrow(side * CROSSES), 0)
            count = narrow(side * CALM_LIST)
            stop = count + CALM_LIST
            for place in range(1, last + 1):
                spot = ordering.listed[place] & SPOT_MASK
                if count < stop and board.is_ready[board.cells[spot] + side * CODES] == 0:
                    count += 1
                    self.calm_spots[count] = spot
            for place in range(count + 1, stop + 1):
                self.calm_spots[place] = 1  # a wall

    def strike(self, spot: Int, depth: Int, floor: Long, ceiling: Long) -> Long:
        """A move's score, with so many plies after it. The last of them is a wave."""
        meter, board, waves = self.meter, self.board, self.waves
        ply = self.end_ply
        layer = board.layer
        tally = waves.tally
        was = 0
        meter.work += WORK_TO_STRIKE
        if spot != PASS:
            was = board.cells[layer + spot]
            code = board.after_hit[was + (0 if ply & 1 else CODES)]
            if code:
                board.cells[layer + spot] = code
                waves.tally += waves.holdings[code] - waves.holdings[was]
            elif board.burst(spot, (ply & 1) == 1):
                board.layer = layer
                return WIN - ply
            elif not meter.stopped:
                waves.take_tally()
            self.at_stake += 1
        if meter.work >= meter.next_check:
            meter.check_work()
        if meter.stopped:
            score = floor
        elif depth == 1:
            score = -waves.weigh(ply + 1, self.at_stake, -floor)
        else:
            self.end_ply = ply + 1
            score = -self.fight(depth, -ceiling, -floor, spot + spot + (ply & 1) + 1)
            self.end_ply = ply
        board.layer = layer
        waves.tally = tally
        if spot != PASS:
            board.cells[layer + spot] = was
            self.at_stake -= 1
        return score

    def fight(self, depth: Int, floor: Long, ceiling: Long, key: Int) -> Long:
        """The best score for the side to move. The key names the move before."""
        meter, chains = self.meter, self.chains
        ply = self.end_ply
        hits = 0 if ply & 1 else CODES
        enough = min(ceiling, SURE_WIN)
        best: Long = ply - WIN
        meter.work += WORK_TO_FIGHT
        liked = self.likely_striker(ply, key, hits, depth)
        if liked:
            best = self.strike(liked, depth - 1, floor, ceiling)
        if depth == 2 and best < enough:
            # A quiet move can only lengthen the wave that follows it.
            best = max(best, self.strike(PASS, 1, max(floor, best), ceiling))
        if best >= enough or meter.stopped:
            return best
        first = chains.link_count
        chains.list_chains(hits)
        last = chains.link_count
        for sweep in range(2):  # chains that capture, quiet moves, and then the other chains
            head = first + 1
            while head <= last and best < enough and not meter.stopped:
                size = chains.links[head]
                meter.work += WORK_TO_PICK
                if size > 0 if sweep == 0 else size < (-1 if depth < LONE_DEPTH else 0):
                    best = self.try_chain(head, liked, depth, best, floor, ceiling)
                head += abs(size) + 1
            if sweep == 0 and depth > 2:
                best = self.try_calm_moves(liked, depth, best, floor, ceiling)
        chains.link_count = first
        if best > floor:
            self.counters[key] = self.strikers[ply]
        return best

    @inline
    def likely_striker(self, turn: Int, before: Int, side: Int, plies: Int) -> Int:
        """The move to try first, or 0."""
        board = self.board
        guess = self.counters[before]
        if guess and turn > 2 and board.is_ready[board.cells[board.layer + guess] + side]:
            return guess
        guess = self.strikers[turn]
        if guess:
            held = board.cells[board.layer + guess] + side
            if board.is_ready[held] or (plies > 2 and board.is_open[held]):
                return guess
        return 0

    @inline
    def try_chain(
        self, at: Int, done: Int, plies: Int, so_far: Long, low: Long, high: Long
    ) -> Long:
        """Burst a chain once, and then add the marble to each of its squares in turn.

        Of the squares where that sets off nothing more, one stands for all.
        """
        meter, board, waves, chains = self.meter, self.board, self.waves, self.chains
        side = 0 if self.end_ply & 1 else CODES
        own_layer = board.layer
        own_tally = waves.tally
        count = abs(chains.links[at])
        top = so_far
        if count > 1:
            if board.burst_chain(chains.links[at + 1], side == 0):
                self.strikers[self.end_ply] = chains.links[at + 1]
                top = WIN - self.end_ply
            elif not meter.stopped:
                waves.take_tally()
        has_settled = False
        for link in range(at + 1, at + count + 1):
            if top >= high or top > SURE_WIN or meter.stopped:
                break
            member = chains.links[link]
            meter.work += WORK_TO_PICK
            if board.is_ready[board.cells[own_layer + member] + side] and member != done:
                if board.is_ready[board.cells[board.layer + member] + side] == 0:
                    if has_settled:
                        continue
                    has_settled = True
                top = self.try_strike(member, plies, top, low, high)
        board.layer = own_layer
        waves.tally = own_tally
        return top

    @inline
    def try_calm_moves(self, done: Int, plies: Int, so_far: Long, low: Long, high: Long) -> Long:
        board = self.board
        side = 0 if self.end_ply & 1 else CODES
        start = CALM_LIST if side else 0
        top = so_far
        tried = 0
        for place in range(start + 1, start + CALM_LIST + 1):
            if top >= high or top > SURE_WIN or self.meter.stopped or tried == CALM_WIDTH:
                return top
            calm = self.calm_spots[place]
            held = board.cells[board.layer + calm] + side
            self.meter.work += WORK_TO_PICK
            if board.is_open[held] > board.is_ready[held] and calm != done:
                tried += 1
                top = self.try_strike(calm, plies, top, low, high)
        return top if tried else self.try_strike(PASS, plies, top, low, high)

    @inline
    def try_strike(self, move: Int, left: Int, lead: Long, alpha: Long, beta: Long) -> Long:
        """The better of the best so far and this move."""
        outcome = self.strike(move, left - 1, max(alpha, lead), beta)
        if outcome <= lead:
            return lead
        if outcome > alpha:
            self.strikers[self.end_ply] = move
        return outcome
