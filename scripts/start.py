#!/usr/bin/env python3
"""Installs Andanzas if need be, and serves it. Takes the flags of `andanzas serve`."""

import sys

import environment

if __name__ == "__main__":
    environment.prepare()
    environment.run("-m", "campaign", "serve", *sys.argv[1:])
