"""SIS files, and the .pkg scripts that describe them."""
