"""The computer player. THINK is in think.py."""
