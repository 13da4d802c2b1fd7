"""Leaders, traitors and what follows a battle."""
