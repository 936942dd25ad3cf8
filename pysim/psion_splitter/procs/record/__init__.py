"""The grammar of `.game` records, which the app and the library both read with."""
