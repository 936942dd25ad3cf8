"""The count of work, which ends a search at the same point on every machine."""

from typing import Final

from psion_splitter.procs.subset import Long, hook

WORK_PER_POLL: Final = 28000


class Meter:
    """Work done and allowed, in cost units."""

    def __init__(self) -> None:
        self.work: Long = 0
        self.work_limit: Long = 0
        self.next_check: Long = 0
        self.interactive: bool = False  # whether Think calls ShouldStop
        self.stopped: bool = False  # by ShouldStop or the work limit, so scores mean nothing

    def start_work(self, budget: Long) -> None:
        self.work = 0
        self.next_check = 0
        self.stopped = False
        self.work_limit = budget

    def check_work(self) -> None:
        """Stop if the work is spent or the app asks."""
        if self.work >= self.work_limit:
            self.stopped = True
        elif self.work >= self.next_check:
            self.next_check = min(self.work + WORK_PER_POLL, self.work_limit)
            if self.interactive:
                self.stopped = self.stopped or self.should_stop()

    @hook
    def should_stop(self) -> bool:
        """Whether a key, a close request or the clock wants the best move so far."""
        return False
