"""Where OPL and Python differ, the generated OPL does what Python does."""

import random

import pytest

from py2opl.runner import assert_same_in_both

HELPERS = """
def bump(self) -> Int:
    self.total = mod(self.total + 1, 4) + 1
    return self.total
@inline
def bump_here(self) -> Int:
    self.total = mod(self.total + 2, 4) + 1
    return self.total
@inline
def first_over(self, floor: Int) -> Int:
    for slot in range(1, 5):
        if self.cells[slot] > floor:
            return slot
    return 0
@inline
def twice(self, value: Int) -> Int:
    return value + value
@inline
def after_bump(self, value: Int) -> Int:
    held = self.bump_here()
    return value - held
"""

CASES = {
    "and guards a subscript": "return 1 if n > 0 and n < 5 and self.values[n] > 0 else 2",
    "or guards a division": "return 1 if n == 0 or div(6, n) > 2 else 2",
    "and of numbers is not bitwise": "return 1 if n and 2 else 0",
    "not of a number": "return 1 if not n else 0",
    "and binds tighter than or": "return 1 if n == 1 or n > 2 and n < 4 else 0",
    "a chained comparison": "return 1 if 0 < n < 5 > self.values[n] else 0",
    "bools compare": "self.ready = n > 2\nreturn 1 if self.ready == (n > 3) else 0",
    "a wide product": "return wide(n) * 30000 * 3 + self.big",
    "a wide sum": "return wide(n) + 32767",
    "a sum as a Long": "x = 32000 + n\nself.big = x + x\nreturn -self.values[2] - (x + x)",
    "a sum compared with a Long": "x = 32000 + n\nreturn 1 if x + x + x > self.big else 0",
    "a local named as a constant": "k_limit = n\nreturn k_limit + LIMIT",
    "an unused counter": "for _ in range(n):\n    self.bump()\nreturn 0",
    "a count up to the last Int": "for i in range(32765, 32767):\n    self.big += i\nreturn 0",
    "a wide constant": "return n * wide(20000)",
    "the lowest numbers": "return wide(self.values[2]) + n if n else -2147483648",
    "signs": "return narrow(3 - -n * -(LIMIT - n) - (n - LIMIT))",
    "min max abs": "return narrow(min(n, 3) * 100 + max(self.bump(), n) * 10 + abs(2 - n))",
    "mod": "return narrow(mod(n + 9, 4) + mod(self.bump() + n, 3) * 10 + 100 - mod(n, LIMIT))",
    "a value read before an inlined change": "return self.total * 10 + self.bump_here()",
    "an argument read before a change": "return self.after_bump(self.total)",
    "an argument with an effect": "return self.twice(self.bump()) + self.twice(self.twice(n + 1))",
    "the value before the subscript": "self.cells[self.total] = self.bump()\nreturn 0",
    "a subscript updated once": "self.cells[self.bump()] += self.bump_here()\nreturn 0",
    "a return from an inlined loop": "self.cells[3] = 4\nreturn self.first_over(n)",
    "a local named as a field": "total = n\nself.bump()\nreturn total",
    "continue in for": """
count = 0
for i in range(n, -1, -2):
    if i == 3:
        continue
    count += i + 1
return count""",
    "a limit read once": """
count = 0
for i in range(self.total):
    count += self.bump() + i
return count""",
    "a guarded while": """
i = n + 1
while i <= 4 and self.values[i] != 0:
    i += 1
    if i == 2:
        continue
    self.big += 1
return i""",
    "elif with an inlined call": """
if n == 0:
    return 7
elif self.bump_here() > 2:
    return 8
return 9""",
}


def program(body):
    lines = "".join(f"    {line}\n" for line in body.strip().split("\n"))
    return f"{HELPERS}def run(self, n: Int) -> Long:\n{lines}"


@pytest.mark.parametrize("case", CASES)
def test_case(case, tmp_path):
    assert_same_in_both(tmp_path, program(CASES[case]))


class RandomCode:
    """Small programs, rich in side effects, whose numbers stay far inside 16 bits."""

    def __init__(self, seed):
        self.pick = random.Random(seed).choice

    def fill(self, forms, depth):
        parts = self.pick(forms).split("@")
        makers = {"n": self.number, "t": self.test}
        return parts[0] + "".join(makers[part[0]](depth - 1) + part[1:] for part in parts[1:])

    def number(self, depth):
        if depth <= 0:
            leaves = ["n", "x", "y", "2", "LIMIT", "self.total", "self.cells[self.total]"]
            return self.pick([*leaves, "self.bump()", "self.bump_here()"])
        forms = ["(@n + @n)", "(@n - @n)", "-@n", "min(@n, @n)", "abs(@n)", "(@n if @t else @n)"]
        calls = ["self.twice(@n)", "self.after_bump(@n)", "self.first_over(@n)", "(@n & 7)"]
        return self.fill([*forms, *calls, "@n"], depth)

    def test(self, depth):
        forms = ["(@t and @t)", "(@t or @t)", "(not @t)"] if depth > 0 else []
        return self.fill([*forms, "@n < @n", "@n == @n", "@n"], depth)

    def block(self, depth, in_loop=False):
        simple = ["x = @n & 15", "y = @n", "self.cells[self.bump_here()] = @n & 15", "y = y & 15"]
        simple += ["self.cells[self.total] &= @n", "self.big += @n", "self.total = (@n & 3) + 1"]
        lines = []
        for _ in range(3):
            kind = self.pick(["simple", "simple", "if", "else", "for"] if depth else ["simple"])
            if kind == "simple":
                lines += [self.fill(simple, 3), "y &= 15"]
                continue
            opening = "for i{} in range(@n & 3):" if kind == "for" else "if @t:"
            lines.append(self.fill([opening.format(depth)], 3))
            lines += [f"    {line}" for line in self.block(depth - 1, in_loop or kind == "for")]
            if kind == "else":
                lines += [
                    "else:",
                    "    " + self.pick(["continue", "break"] if in_loop else ["pass"]),
                ]
        return lines


@pytest.mark.parametrize("seed", range(25))
def test_random_program(seed, tmp_path):
    body = "\n".join(["x = 1", "y = n", *RandomCode(seed).block(2), "return x * 16 + y"])
    assert_same_in_both(tmp_path, program(body.replace("x * 16", "wide(x) * 16")))
