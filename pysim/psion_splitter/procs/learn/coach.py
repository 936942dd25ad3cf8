"""Joins the parts that the coach asks. None of them searches, so all that they say is exact."""

from psion_splitter.procs.ai.meter import Meter
from psion_splitter.procs.learn.preview import Preview
from psion_splitter.procs.learn.reasons import Reasons
from psion_splitter.procs.learn.threats import Threats
from psion_splitter.procs.learn.trial import Trial
from psion_splitter.procs.rules import Rules


class Coach:
    def __init__(self, rules: Rules, meter: Meter) -> None:
        self.preview = Preview(rules, meter)
        self.threats = Threats(rules, self.preview)
        self.trial = Trial(rules, self.preview)
        self.reasons = Reasons(rules, self.preview, self.threats, self.trial)
