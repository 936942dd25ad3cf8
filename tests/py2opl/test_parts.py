"""Parts that hold parts."""

import re
import textwrap

import pytest

from psion_splitter.py2opl import transpile
from psion_splitter.support.errors import SourceError

TILL = """\
from psion_splitter.procs.subset import Int, array, inline
class Till:
    def __init__(self) -> None:
        self.cash: Int = 0
        self.coins: list[Int] = array(4)
    @inline
    def take(self, price: Int) -> None:
        self.cash += price
"""
SHOP = """\
from psion_splitter.procs.subset import Int
from town.money.till import Till
class Clerk:
    def __init__(self, till: Till) -> None:
        self.till = till
    def sell(self, price: Int) -> None:
{sell}
class Shop:
    def __init__(self) -> None:
{parts}
"""
SELL = "self.till.take(price)\nself.till.coins[2] = self.till.cash"
PARTS = "self.till = Till()\nself.clerk = Clerk(self.till)"


def shop(folder, sell=SELL, parts=PARTS):
    (folder / "town" / "money").mkdir(parents=True, exist_ok=True)
    (folder / "town" / "money" / "till.py").write_text(TILL, "utf-8")
    path = folder / "town" / "shop.py"
    sell, parts = (textwrap.indent(text, " " * 8) for text in (sell, parts))
    path.write_text(SHOP.format(sell=sell, parts=parts), "utf-8")
    return transpile(path, "Shop").opl


def test_a_part_leaves_no_trace_in_the_procedure(tmp_path):
    opl = shop(tmp_path)
    assert "PROC Sell:(price%)\n  REM Take\n  cash%=cash%+price%\n  coins%(2)=cash%\nENDP" in opl


def test_aliases_are_free(tmp_path):
    aliased = "till = self.till\nsame, coins = till, till.coins\nsame.take(price)\n"
    assert shop(tmp_path, aliased + "coins[2] = till.cash") == shop(tmp_path)


@pytest.mark.parametrize(
    ("sell", "reason"),
    [
        ("self.cash = 1", "cash is not a field declared in __init__ of Clerk"),
        ("self.take(1)", "take is not a method of Clerk"),
        ("self.till.cash(1)", "cash is not a method of Till"),
        ("price.cash = 1", "price is not a part"),
        ("self.till = 1", "till is a part"),
        ("if price:\n    till = self.till", "outside any if or loop"),
        ("till = self.till\ntill = 3", "assigned once"),
        ("till = 3\ntill = self.till", "already in use"),
        ("price = self.till", "already in use"),
        ("till.cash = 1\ntill = self.till", "till may have no value"),
        ("coins = self.till.coins\ncoins += 1", "assigned once"),
    ],
)
def test_a_wrong_use_of_a_part_is_refused(sell, reason, tmp_path):
    with pytest.raises(SourceError, match=re.escape(reason)):
        shop(tmp_path, sell=sell)


@pytest.mark.parametrize(
    ("parts", "reason"),
    [
        ("self.till = Till()\nself.clerk = Clerk(Till())", "a Till is made once"),
        ("self.clerk = Clerk(self.till)\nself.till = Till()", "not a part that is known by now"),
        ("self.clerk = Clerk()", "Clerk takes (Till)"),
        ("self.clerk = Clerk(self)", "Clerk takes (Till)"),
        ("self.count = 0", "a field needs its type"),
        ("self.till = Till()\nself.till: Int = 0", "already has a member named till"),
        ("self.till = Till()\nself.cash: Int = 0", "already a field cash at till.py:4"),
    ],
)
def test_a_wrong_assembly_is_refused(parts, reason, tmp_path):
    with pytest.raises(SourceError, match=re.escape(reason)):
        shop(tmp_path, parts=parts)
