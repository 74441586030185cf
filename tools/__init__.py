"""Writes the files that follow from the models and the controllers."""
