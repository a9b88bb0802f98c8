"""Importing from the two Ryuutama systems for Foundry VTT."""
