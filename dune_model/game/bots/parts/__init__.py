"""Each part of the game gives the bots an `answer` to its questions, and any-time actions to `interject`."""
