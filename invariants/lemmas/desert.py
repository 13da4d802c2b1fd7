"""Set-up, the storm, the spice blow, collection and the Mentat Pause."""
