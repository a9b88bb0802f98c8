"""Actors of the two Ryuutama systems for Foundry VTT, which go by their authors: krbz999 and Reaver01."""
