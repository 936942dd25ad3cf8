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
        self.told_to_stop: bool = False  # by ShouldStop

    def start_work(self, budget: Long) -> None:
        self.work = 0
        self.next_check = 0
        self.stopped = False
        self.told_to_stop = False
        self.work_limit = budget

    def allow_work(self, more: Long, most: Long) -> None:
        """Go on for so much more, up to a total, unless it was the app that said to stop."""
        self.work_limit = min(self.work + more, most)
        self.next_check = min(self.next_check, self.work_limit)
        self.stopped = self.told_to_stop
        self.check_work()

    def check_work(self) -> None:
        """Stop if the work is spent or the app asks."""
        if self.work >= self.work_limit:
            self.stopped = True
        elif self.work >= self.next_check:
            self.next_check = min(self.work + WORK_PER_POLL, self.work_limit)
            if self.interactive and not self.stopped:
                self.told_to_stop = self.should_stop()
                self.stopped = self.told_to_stop

    @hook
    def should_stop(self) -> bool:
        """Whether a key, a close request or the clock wants the best move so far."""
        return False
