"""Ryuutama. Numbers such as R31 are those of docs/rules.md. Every division rounds down."""
