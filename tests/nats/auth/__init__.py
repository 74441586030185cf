"""A package, so that its fixtures can last for all of its modules and no longer."""
