"""Fitting the weights and networks that ship in `data/`."""
