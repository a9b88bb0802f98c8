"""The spells, herbs, goods and monsters that a new campaign starts with. All are our own invention.

Their texts are phrases, so each reader gets them in their language until a GM rewrites them.
"""
