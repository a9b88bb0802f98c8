#!/usr/bin/env python3
"""Installs what the tests need, and runs them. Takes pytest's arguments."""

import os
import sys

import environment

if __name__ == "__main__":
    environment.prepare("test")
    os.chdir(environment.ROOT)
    environment.run("-m", "pytest", *sys.argv[1:])
