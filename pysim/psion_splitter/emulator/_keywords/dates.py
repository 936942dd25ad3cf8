"""The date and time keywords. Dates run from year 1 to 9999, in the Gregorian calendar."""

from datetime import datetime, timedelta
from functools import partial

from psion_splitter.emulator._keywords.program import Program
from psion_splitter.emulator._machine.errors import Code, OplError
from psion_splitter.emulator._vm.memory import signed

SECONDS_START = datetime(1970, 1, 1)
FIELDS = ("year", "month", "day", "hour", "minute", "second")
_DAYS_START = datetime(1900, 1, 1)
DAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
MONTHS = (
    *("January", "February", "March", "April", "May", "June", "July"),
    *("August", "September", "October", "November", "December"),
)
_DAY_NAMES, _MONTH_NAMES = (tuple(name[:3] for name in names) for names in (DAYS, MONTHS))


def make_date(year: int, month: int, day: int, *time: int) -> datetime:
    hour, minute, second, microsecond = (*time, 0, 0, 0, 0)[:4]
    try:
        return datetime(year, month, day, hour, minute, second, microsecond)
    except ValueError as error:
        raise OplError(Code.INVALID_ARGUMENTS, str(error)) from None


def _field_now(field: str, rt: Program) -> int:
    return int(getattr(rt.clock.date, field))


this_year, this_month, this_day, this_hour, this_minute, this_second = (
    partial(_field_now, field) for field in FIELDS
)


def named(names: tuple[str, ...], rt: Program, number: int) -> str:
    if not 1 <= number <= len(names):
        raise OplError(Code.INVALID_ARGUMENTS)
    return names[number - 1]


day_name = partial(named, _DAY_NAMES)
month_name = partial(named, _MONTH_NAMES)


def datim(rt: Program) -> str:
    now = rt.clock.date
    return f"{_DAY_NAMES[now.weekday()]} {now:%d} {_MONTH_NAMES[now.month - 1]} {now:%Y %H:%M:%S}"


def day_of_week(rt: Program, day: int, month: int, year: int) -> int:
    return make_date(year, month, day).isoweekday()


def week(rt: Program, day: int, month: int, year: int) -> int:
    return make_date(year, month, day).isocalendar().week


def days(rt: Program, day: int, month: int, year: int) -> int:
    return (make_date(year, month, day) - _DAYS_START).days


def date_to_seconds(rt: Program, *fields: int) -> int:
    seconds = (make_date(*fields) - SECONDS_START) // timedelta(seconds=1)
    if not 0 <= seconds < 2**32:
        raise OplError(Code.INVALID_ARGUMENTS)
    return signed(seconds, 32)


def _store(rt: Program, date: datetime, addresses: tuple[int, ...]) -> None:
    values = [*(getattr(date, field) for field in FIELDS), date.timetuple().tm_yday]
    for address, value in zip(addresses, values, strict=False):
        rt.memory.write_words(address, [value])


def seconds_to_date(rt: Program, seconds: int, *addresses: int) -> None:
    _store(rt, SECONDS_START + timedelta(seconds=seconds % 2**32), addresses)


def days_to_date(rt: Program, days: int, *addresses: int) -> None:
    try:
        _store(rt, _DAYS_START + timedelta(days=days), addresses)
    except OverflowError:
        raise OplError(Code.INVALID_ARGUMENTS) from None
