"""The Python behind OPL's keywords, a file a family. `table.py` lists them all."""
