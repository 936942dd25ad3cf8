"""The database keywords: commands, over views, over open files."""
