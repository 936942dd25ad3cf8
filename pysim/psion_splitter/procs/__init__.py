"""Private. The game's procedures, in the Python subset that py2opl turns into OPL.

PLACE and ANALYZEBOARD are in rules.py, and THINK is in ai/think.py. engine.py joins the parts.
"""
