"""What each part of the game adds to a view: its `prompt`, and a seat's `sight` of it."""
