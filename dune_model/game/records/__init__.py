"""The parts of the state that belong to one phase or faction."""
