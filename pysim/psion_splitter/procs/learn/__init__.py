"""The coach and the review. The app and `splitter review` only put their findings into words."""
