"""The pure rules behind plan.py: what each server needs, and which changes are held."""
