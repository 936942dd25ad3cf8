"""Checks the search with the prover, since a search that skips moves overlooks wins and losses."""

from typing import Final

from psion_splitter.procs.ai.codes import SURE_WIN, WIN
from psion_splitter.procs.ai.layout import SPOTS
from psion_splitter.procs.ai.planes import US
from psion_splitter.procs.ai.prover import Prover
from psion_splitter.procs.ai.root import Root
from psion_splitter.procs.subset import Int, div, flags, narrow, wide

# To rule out a loss in 2 is dear, so it is done only for a choice that scores under this.
FEARFUL: Final = 150
# On a board of more squares than this, it is dearer still, and the score must be lower.
CHEAP_AREA: Final = 40
DESPERATE: Final = -450
MOST_CHECKED: Final = 4  # moves in a win or a loss


class Guard:
    """For two players. Whatever it decides goes first among the root's choices."""

    def __init__(self, root: Root, prover: Prover) -> None:
        self.root = root
        self.prover = prover
        self.meter = root.meter
        self.is_cleared: list[bool] = flags(SPOTS)  # by spot: it is no loss in 2
        self.refuge: Int = 0  # a spot that does not lose at once; 0 if none is known

    def takes_win(self, most: Int) -> bool:
        """Choose the quickest forced win within so many moves, if one can be proven."""
        moves = self.prover.soonest_win(0, most)
        if moves > 0:
            self.root.only_choice(self.prover.proof_spot, WIN + 1 - 2 * wide(moves))
        return moves > 0

    def heed_fear(self) -> None:
        """While the best choice is in trouble, see whether it loses in 2, and if so put it last."""
        root = self.root
        worry = FEARFUL if self.prover.rules.board_area() <= CHEAP_AREA else DESPERATE
        while not self.meter.stopped:
            spot = root.choices[1]
            if self.is_cleared[spot] or not -SURE_WIN < root.choice_scores[spot] < worry:
                return
            if self.prover.succeeds(spot, 4, US):
                self.is_cleared[spot] = True
            elif not self.meter.stopped:
                root.demote_first(4 - WIN)

    def forget_proofs(self) -> None:
        root = self.root
        for place in range(1, root.choice_count + 1):
            self.is_cleared[root.choices[place]] = False

    def find_refuge(self) -> None:
        self.refuge = self.prover.good_spot(2, US)

    def check_outcome(self) -> None:
        """If the search has seen a win or a loss, hasten the one or put off the other."""
        score = self.root.choice_scores[self.root.choices[1]]
        if score > SURE_WIN:
            self.takes_win(min(narrow(div(WIN + 1 - score, 2)), MOST_CHECKED))
        elif -WIN < score < -SURE_WIN:
            self.hold_out()

    def shun_loss_in_one(self, insists: bool) -> None:
        """Unless it insists, a first choice that there is no work left to check will do."""
        root = self.root
        if self.refuge == 0:
            return
        for place in range(1, root.choice_count + 1):
            spot = root.choices[place]
            if spot == self.refuge or self.prover.succeeds(spot, 2, US):
                root.promote(place, WIN)
                return
            if self.meter.stopped:
                if place == 1 and not insists:
                    return
                break
            root.choice_scores[spot] = 2 - WIN
        root.only_choice(self.refuge, -WIN)

    def shun_loss_in_two(self) -> None:
        """Pass over the choices that are proven to, for as long as the work allows."""
        root = self.root
        for place in range(1, root.choice_count + 1):
            spot = root.choices[place]
            if self.prover.succeeds(spot, 4, US) or self.meter.stopped:
                root.promote(place, WIN)
                return
            root.choice_scores[spot] = min(root.choice_scores[spot], 4 - WIN)

    def hold_out(self) -> None:
        """The search says that all moves lose. Find the one that loses last."""
        root, prover = self.root, self.prover
        for moves in range(2, MOST_CHECKED + 1):
            if not prover.succeeds(root.choices[1], 2 * moves, US):
                escape = prover.good_spot(2 * moves, US)
                if escape == 0:
                    return
                root.only_choice(escape, 2 * wide(moves) + 2 - WIN)
