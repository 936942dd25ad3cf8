"""The search for a crowded board, where cascades decide the game. Scores are for the mover."""

from typing import Final

from psion_splitter.procs.ai.cascades import Cascades
from psion_splitter.procs.ai.codes import MAX_PLY, PLY, SURE_WIN, WIN
from psion_splitter.procs.ai.kinds import CHAINS, FAVOURITE, REST, Kinds
from psion_splitter.procs.ai.layout import MAX_WORDS
from psion_splitter.procs.ai.manner import Manner
from psion_splitter.procs.ai.notes import Notebook
from psion_splitter.procs.ai.planes import THEM, US
from psion_splitter.procs.ai.prices import WORK_TO_FIGHT, WORK_TO_PICK, WORK_TO_STRIKE
from psion_splitter.procs.ai.reckoner import Reckoner
from psion_splitter.procs.subset import Int, Long, array, inline, narrow

LAST_PLY: Final = MAX_PLY - 1
# A move goes unsearched if it falls short by more than this for each part of a ply left.
END_FUTILITY: Final = 35
CALM_FAVOURITE_DEPTH: Final = 8  # with no more left, a quiet favourite waits its turn


class Ending:
    """Alpha-beta on the planes. Our side moves on odd plies.

    It gives a position up for lost only when it has tried every move, so in a duel its wins
    are real.
    """

    def __init__(self, cascades: Cascades, notebook: Notebook) -> None:
        self.cascades = cascades
        self.notebook = notebook
        self.surges = cascades.surges
        self.planes = cascades.planes
        self.layout = cascades.layout
        self.meter = cascades.meter
        self.manner = Manner(self.layout)
        self.reckoner = Reckoner(self.surges, self.manner)
        self.kinds = Kinds(self.surges)
        self.strikers: list[Int] = array(MAX_PLY)  # the last move to be best, by ply

    def begin_ending(self) -> None:
        """Forget the last search, which must not sway this one."""
        for ply in range(1, MAX_PLY + 1):
            self.strikers[ply] = 0
        self.manner.suit_board()
        self.reckoner.forget_sources()
        self.notebook.forget_notes()

    def fight(self, ply: Int, depth: Int, floor: Long, ceiling: Long, line: Long) -> Long:
        """The best score for the side to move."""
        meter, layout, planes, kinds = self.meter, self.layout, self.planes, self.kinds
        side = US if ply & 1 else THEM
        tier = planes.tier
        base = ply * MAX_WORDS
        meter.work += WORK_TO_FIGHT
        kinds.mark_moves(base, side)
        proof = planes.held[tier + 1 + US] + planes.held[tier + 2 + THEM]
        spot = narrow(self.notebook.recall(line, proof))
        if spot == 0:
            spot = self.strikers[ply]
        kind = FAVOURITE
        word = 0
        moves: Long = 0  # of that kind, in that word
        if spot:
            word = layout.word_by_spot[spot]
            moves = layout.bit_by_spot[spot] & kinds.untried[base + word]
            if depth <= CALM_FAVOURITE_DEPTH:
                moves &= kinds.unshared[base + word]
        # While a chain is in hand, its links are played on the tier with its shared cascade.
        start = tier
        played = 0
        links: Long = 0
        far_links: Long = 0
        best: Long = ply - WIN
        most_cut = depth + self.manner.cut_slack  # unless every move so far loses
        late = 0
        cut = 0
        while True:
            if links:
                bit = links & -links
                links -= bit
            elif far_links:
                links = far_links
                far_links = 0
                played = layout.twins[played]
                continue
            elif moves == 0 or (cut >= most_cut and best > -SURE_WIN):
                if kind == FAVOURITE or word == layout.word_count:
                    if kind == REST:
                        break
                    kind += 1
                    word = 0
                    cut = late + kinds.kind_cuts[kind]
                moves = 0
                if cut >= most_cut and best > -SURE_WIN:
                    word = layout.word_count
                else:
                    word += 1
                    moves = kinds.moves_of_kind(kind, word, tier, base + word, THEM - side)
                continue
            else:
                played = word
                bit = moves & -moves
                moves -= bit
                start = tier
                planes.tier = tier
                if FAVOURITE < kind <= CHAINS and kinds.claim_chain(word, bit, base):
                    moves &= kinds.unshared[base + word]
                    if self.cascades.set_off(word, bit, THEM - side, True):
                        best = WIN - ply
                        self.strikers[ply] = layout.spot_at(word, bit)
                    if best > SURE_WIN or meter.stopped:
                        break
                    start = planes.tier
                    links = kinds.stand_ins(word, self.surges.near_links)
                    far_links = kinds.stand_ins(layout.twins[word], self.surges.far_links)
                    continue
            kinds.mark_tried(base + played, bit)
            spot = layout.spot_at(played, bit)
            meter.work += WORK_TO_PICK
            planes.tier = start
            score = self.strike(spot, ply, side, depth - PLY, cut, max(floor, best), ceiling, line)
            if meter.stopped:
                break
            if score > best:
                best = score
                if score > floor:
                    self.strikers[ply] = spot
                    self.notebook.note(line, proof, spot)
                    if score >= ceiling or score > SURE_WIN:
                        break
            if kind != FAVOURITE and (planes.full_at(tier + played) & bit) == 0:
                late += self.manner.calm_late
                cut += self.manner.calm_late
        planes.tier = tier
        return best

    @inline
    def strike(
        self, spot: Int, ply: Int, side: Int, left: Int, cut: Int, low: Long, high: Long, line: Long
    ) -> Long:
        """A move's score. It is searched `cut` short of the depth left, unless it proves good.

        The caller puts the tier back.
        """
        meter, planes, reckoner = self.meter, self.planes, self.reckoner
        word = self.layout.word_by_spot[spot]
        bit = self.layout.bit_by_spot[spot]
        place = planes.tier + word
        holding = planes.held[place + side]
        rival = THEM - side
        is_burst = (planes.full_at(place) & bit) != 0
        meter.work += WORK_TO_STRIKE
        if not is_burst:
            planes.drop_marble(place, bit, side)
        elif self.cascades.set_off(word, bit, rival, False):
            return WIN - ply
        if meter.work >= meter.next_check:
            meter.check_work()
        lead = -reckoner.lead_of(rival, side)
        own_squares = reckoner.rival_squares
        score = lead
        ahead = left - cut
        while not meter.stopped:
            score = lead
            if ahead <= 0 or ply >= LAST_PLY:
                if lead > low:
                    score = -reckoner.pounce(ply + 1, -lead, -low, own_squares)
            elif lead + narrow(END_FUTILITY * ahead) > low or low > SURE_WIN:
                onward = self.notebook.line_after(line, spot, ply)
                score = -self.fight(ply + 1, ahead, -high, -low, onward)
            if score <= low or ahead == left or left <= 0:
                break
            ahead = left
        if not is_burst:
            planes.lift_marble(place, bit, side, holding)
        return score
