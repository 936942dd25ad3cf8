"""Random OPL with its expected outcome, worked out without the emulator."""

import operator

LIMITS = {"%": 2**15, "&": 2**31}
VALUES = {"a%": 3, "b%": -32768, "c%": 32767, "d%": 0, "e&": -70000, "f&": 2**31 - 1, "g%": -1}
ELEMENTS = [5, -2, 300]
COMPARISONS = {"<": operator.lt, ">=": operator.ge, "=": operator.eq, "<>": operator.ne}
ARITHMETIC = {"+": operator.add, "-": operator.sub, "*": operator.mul}
BITWISE = {" AND ": operator.and_, " OR ": operator.or_}


class Raised(Exception):
    pass


def _fit(value, suffix):
    if not -LIMITS[suffix] <= value < LIMITS[suffix]:
        raise Raised(-6)
    return value


def _wrap(value, suffix):
    return -value if value == LIMITS[suffix] else value


def _element(index):
    if not 1 <= _fit(index, "%") <= len(ELEMENTS):
        raise Raised(-111)
    return ELEMENTS[index - 1]


def _binary(sign, suffix, left, right):
    if sign in COMPARISONS:
        return -COMPARISONS[sign](left, right)
    if sign != "/":
        return _fit((ARITHMETIC | BITWISE)[sign](left, right), suffix)
    if not right:
        raise Raised(-8)
    return _wrap(abs(left) // abs(right) * (-1 if (left < 0) != (right < 0) else 1), suffix)


def expression(random, depth):
    """Its text, its type's suffix, and a function that gives its value or raises its error."""
    kind = random.choice("vvn" if depth == 0 else "bbbbbeucv")
    if kind == "v":
        name = random.choice(list(VALUES))
        return name, name[-1], lambda: VALUES[name]
    if kind == "n":
        number = random.choice([0, 1, 2, 3, 7, 200, 40000])
        return str(number), "%&"[number > 32767], lambda: number
    text, suffix, value = expression(random, depth - 1)
    if kind == "e":
        return f"list%({text})", "%", lambda: _element(value())
    if kind == "c":
        return f"Same&:(&0+{text})", "&", value
    if kind == "u" and random.random() < 0.5:
        return f"(NOT {text})", suffix, lambda: ~value()
    if kind == "u":
        return f"(-{text})", suffix, lambda: _wrap(-value(), suffix)
    other, other_suffix, other_value = expression(random, depth - 1)
    sign, wider = (
        random.choice([*COMPARISONS, *ARITHMETIC, *BITWISE, "/"]),
        max(suffix, other_suffix),
    )
    result = "%" if sign in COMPARISONS else wider
    return f"({text} {sign} {other})", result, lambda: _binary(sign, wider, value(), other_value())


def expressions(random, count):
    """A program that prints each of many expressions or its error, and what it should print."""
    setup = [f"{name}=&{value % 2**32:X}" for name, value in VALUES.items()]
    setup += [f"list%({index})={value}" for index, value in enumerate(ELEMENTS, 1)]
    declared, lines, expected = f"{','.join(VALUES)},list%(3)", [], []
    for number in range(count):
        text, _, value = expression(random, random.randint(1, 3))
        own = [f"LOCAL {declared}", *setup] if number % 2 else []
        lines += [f"PROC P{number}&:", *own, f"RETURN {text}", "ENDP"]
        try:
            expected.append(str(value()))
        except Raised as error:
            expected.append(f"error {error}")
    main = ["PROC Main:", f"GLOBAL {declared},n%", *setup, "ONERR failed::", f"WHILE n%<{count}"]
    main += ['n%=n%+1 :PRINT @&("P"+NUM$(n%-1,5)):', "CONTINUE", 'failed:: :PRINT "error",ERR']
    main += ["ENDWH", "ENDP", "PROC Same&:(n&) :RETURN n& :ENDP"]
    return "\n".join(main + lines), expected


def tangle(random, size, reach):
    """A procedure of labelled steps that jump about, and the steps that it should print."""
    steps = []
    for number in range(size):
        near = [at for at in range(number - reach // 2, number + reach + 1) if 0 <= at <= size]
        kind = random.choices(["if", "goto", "plain", "vector"], [12, 3, 5, reach > 5])[0]
        steps.append((kind, random.choice(near), random.choice(near), 1 << random.randrange(3)))
    lines = ["LOCAL n%"]
    for number, (kind, first, second, bit) in enumerate(steps):
        lines += [f"l{number}::", f"n%=n%+1 :PRINT {number}", "IF n%>60 :RETURN :ENDIF"]
        lines += {
            "if": [f"IF n% AND {bit} :GOTO l{first}:: :ENDIF"],
            "goto": [f"GOTO l{first}::"],
            "vector": ["VECTOR n% AND 3", f"l{first},l{second}", "ENDV"],
        }.get(kind, [])
    visited, at = [], 0
    while at < size and len(visited) <= 60:
        visited.append(str(at))
        kind, first, second, bit = steps[at]
        if kind == "vector":
            at = {1: first, 2: second}.get(len(visited) & 3, at + 1)
        else:
            at = first if kind == "goto" or (kind == "if" and len(visited) & bit) else at + 1
    return "\n".join([*lines, f"l{size}::"]), visited


def nest(random, depth, in_loop=False, labels=()):
    """Structured statements with early exits, as lines of OPL that print where they have been."""
    lines, label = [], f"l{random.getrandbits(40):x}"
    for _ in range(random.randint(1, 3)):
        test = f"(n% AND {random.randint(1, 7)}) AND n%<80"
        exits = ["RETURN", *(f"GOTO {name}::" for name in (label, *labels) * 2)]
        exits += ["BREAK", "CONTINUE"] * 2 * in_loop
        kind = random.choice("px" if depth == 0 else "pxiieewd")

        def body(loop=in_loop):
            return ["n%=n%+1", *nest(random, depth - 1, loop, (label, *labels))]

        if kind == "p":
            lines.append(f"n%=n%+1 :PRINT n%,{random.randrange(99)}")
        elif kind == "x":
            lines += [f"IF {test} :{random.choice(exits)} :ENDIF"]
        elif kind == "i":
            lines += [f"IF {test}", *body(), *random.choice([[], [random.choice(exits)]]), "ENDIF"]
        elif kind == "e":
            lines += [f"IF {test}", *body(), "ELSEIF n% AND 2", *body(), "ELSE", *body(), "ENDIF"]
        elif kind == "w":
            lines += [f"WHILE {test}", *body(True), "ENDWH"]
        else:
            lines += ["DO", *body(True), f"UNTIL ({test})=0"]
    return [*lines, f"{label}::"]
