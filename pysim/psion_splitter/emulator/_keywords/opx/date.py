"""Date.opx: dates held behind handles."""

import calendar
from datetime import datetime, timedelta
from functools import partial

from psion_splitter.emulator._keywords.dates import FIELDS, make_date
from psion_splitter.emulator._keywords.program import Program
from psion_splitter.emulator._machine.errors import Code, OplError
from psion_splitter.emulator._vm.library import Handler

_FIELDS = (*FIELDS, "microsecond")
# As the procedures' names spell them.
_PARTS = dict(zip((*FIELDS, "micro"), _FIELDS, strict=True))
# More than this are taken for a leak, which would fill a Psion's memory in time.
_MAX_HANDLES = 1000


class _Dates(dict[int, datetime]):
    made = 0

    def __missing__(self, handle: int) -> datetime:
        raise OplError(Code.INVALID_ARGUMENTS, f"{handle} is not the handle of a date")

    def add(self, rt: Program, date: datetime) -> int:
        if len(self) == _MAX_HANDLES:
            rt.tolerate(f"{_MAX_HANDLES} dates were made and never given to DTDeleteDateTime:")
        self.made += 1
        self[self.made] = date
        return self.made


def _new(rt: Program, *fields: int) -> int:
    return rt.state(_Dates).add(rt, make_date(*fields))


def _delete(rt: Program, handle: int) -> None:
    dates = rt.state(_Dates)
    if dates[handle]:
        del dates[handle]


def _now(rt: Program) -> int:
    return rt.state(_Dates).add(rt, rt.clock.date)


def _get(field: str, rt: Program, handle: int) -> int:
    return int(getattr(rt.state(_Dates)[handle], field))


def _set(field: str, rt: Program, handle: int, value: int) -> None:
    fields = (value if each == field else _get(each, rt, handle) for each in _FIELDS)
    rt.state(_Dates)[handle] = make_date(*fields)


def _months_apart(months: int, rt: Program, start: int, end: int) -> int:
    first, last = rt.state(_Dates)[start], rt.state(_Dates)[end]
    if last < first:
        return -_months_apart(months, rt, end, start)
    unfinished = (last.day, last.time()) < (first.day, first.time())
    return ((last.year - first.year) * 12 + last.month - first.month - unfinished) // months


def _apart(unit: timedelta, rt: Program, start: int, end: int) -> int:
    span = rt.state(_Dates)[end] - rt.state(_Dates)[start]
    count = abs(span) // unit
    if count >= 2**31:
        raise OplError(Code.OVERFLOW, "the dates are too far apart")
    return -count if span.days < 0 else count


def _day_of_week(rt: Program, handle: int) -> int:
    return rt.state(_Dates)[handle].isoweekday()


def _days_in_month(rt: Program, handle: int) -> int:
    date = rt.state(_Dates)[handle]
    return calendar.monthrange(date.year, date.month)[1]


PROCEDURES: dict[str, Handler] = {
    "DTNewDateTime&": _new,
    "DTDeleteDateTime": _delete,
    "DTNow&": _now,
    "DTDayNoInWeek&": _day_of_week,
    "DTDaysInMonth&": _days_in_month,
    **{f"DT{part}&": partial(_get, field) for part, field in _PARTS.items()},
    **{f"DTSet{part}": partial(_set, field) for part, field in _PARTS.items()},
    "DTYearsDiff&": partial(_months_apart, 12),
    "DTMonthsDiff&": partial(_months_apart, 1),
    "DTDaysDiff&": partial(_apart, timedelta(days=1)),
    "DTHoursDiff&": partial(_apart, timedelta(hours=1)),
    "DTMinutesDiff&": partial(_apart, timedelta(minutes=1)),
    "DTSecsDiff&": partial(_apart, timedelta(seconds=1)),
    "DTMicrosDiff&": partial(_apart, timedelta(microseconds=1)),
}
