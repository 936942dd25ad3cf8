"""The languages of EPOC release 5, by number and by the two-letter codes of .pkg files."""

ENGLISH = 1

_CODES = (
    *("EN", "FR", "GE", "SP", "IT", "SW", "DA", "NO", "FI", "AM", "SF", "SG", "PO", "TU", "IC"),
    *("RU", "HU", "DU", "BL", "AU", "BF", "AS", "NZ", "IF", "CS", "SK", "PL", "SL", "TC", "HK"),
    *("ZH", "JA", "TH"),
)

LANGUAGES = {code: number for number, code in enumerate(_CODES, ENGLISH)}


def language_code(number: int) -> str:
    return _CODES[number - ENGLISH] if number in LANGUAGES.values() else f"language {number}"
