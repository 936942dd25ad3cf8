"""Date.opx: dates held behind handles."""

import calendar
from datetime import datetime, timedelta
from functools import partial

from psion_splitter.emulator._errors import Code, Fault, OplError
from psion_splitter.emulator._keywords import RomOpx
from psion_splitter.emulator._library.dates import FIELDS, make_date
from psion_splitter.emulator._runtime import Runtime

_OPX = RomOpx("DATE", 0x1000025A)
_FIELDS = (*FIELDS, "microsecond")
# More than this are taken for a leak, which would fill a Psion's memory in time.
_MAX_HANDLES = 1000


class _Dates(dict[int, datetime]):
    made = 0

    def __missing__(self, handle: int) -> datetime:
        raise OplError(Code.INVALID_ARGUMENTS, f"{handle} is not the handle of a date")

    def add(self, date: datetime) -> int:
        if len(self) == _MAX_HANDLES:
            raise Fault(f"{_MAX_HANDLES} dates were made and never given to DTDeleteDateTime:")
        self.made += 1
        self[self.made] = date
        return self.made


@_OPX.procedure(1, "DTNewDateTime&", "lllllll")
def _new(rt: Runtime, *fields: int) -> int:
    return rt.state(_Dates).add(make_date(*fields))


@_OPX.procedure(2, "DTDeleteDateTime", "l")
def _delete(rt: Runtime, handle: int) -> None:
    dates = rt.state(_Dates)
    if dates[handle]:
        del dates[handle]


@_OPX.procedure(17, "DTNow&")
def _now(rt: Runtime) -> int:
    return rt.state(_Dates).add(rt.clock.date)


def _get(field: str, rt: Runtime, handle: int) -> int:
    return int(getattr(rt.state(_Dates)[handle], field))


def _set(field: str, rt: Runtime, handle: int, value: int) -> None:
    fields = (value if each == field else _get(each, rt, handle) for each in _FIELDS)
    rt.state(_Dates)[handle] = make_date(*fields)


def _months_apart(months: int, rt: Runtime, start: int, end: int) -> int:
    first, last = rt.state(_Dates)[start], rt.state(_Dates)[end]
    if last < first:
        return -_months_apart(months, rt, end, start)
    unfinished = (last.day, last.time()) < (first.day, first.time())
    return ((last.year - first.year) * 12 + last.month - first.month - unfinished) // months


def _apart(unit: timedelta, rt: Runtime, start: int, end: int) -> int:
    span = rt.state(_Dates)[end] - rt.state(_Dates)[start]
    count = abs(span) // unit
    if count >= 2**31:
        raise OplError(Code.OVERFLOW, "the dates are too far apart")
    return -count if span.days < 0 else count


for _number, _field in enumerate(_FIELDS):
    _OPX.procedure(3 + _number, f"DT{_field}&", "l")(partial(_get, _field))
    _OPX.procedure(10 + _number, f"DTSet{_field}", "ll")(partial(_set, _field))
_OPX.procedure(19, "DTYearsDiff&", "ll")(partial(_months_apart, 12))
_OPX.procedure(20, "DTMonthsDiff&", "ll")(partial(_months_apart, 1))
for _number, _field in enumerate(_FIELDS[2:], 21):
    _unit = timedelta(**{f"{_field}s": 1})
    _OPX.procedure(_number, f"DT{_field}sDiff&", "ll")(partial(_apart, _unit))


@_OPX.procedure(28, "DTDayNoInWeek&", "l")
def _day_of_week(rt: Runtime, handle: int) -> int:
    return rt.state(_Dates)[handle].isoweekday()


@_OPX.procedure(29, "DTDaysInMonth&", "l")
def _days_in_month(rt: Runtime, handle: int) -> int:
    date = rt.state(_Dates)[handle]
    return calendar.monthrange(date.year, date.month)[1]
