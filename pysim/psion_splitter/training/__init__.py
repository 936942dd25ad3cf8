"""Private. Learns the search's weights from games that it plays against itself."""
