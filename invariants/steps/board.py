"""The steps of the storm, the spice blow, Shipment and Movement, and entering a territory."""
