#!/usr/bin/env python3
"""Installs what the tests need, and runs them. Takes pytest's arguments; with none, it uses every core."""

import os
import sys

import environment

# A file's browser tests share one server, and so stay together.
ON_EVERY_CORE = ("--numprocesses=auto", "--maxprocesses=4", "--dist=loadfile", "--no-loadscope-reorder")

if __name__ == "__main__":
    environment.prepare("test")
    os.chdir(environment.ROOT)
    environment.run("-m", "pytest", *(sys.argv[1:] or ON_EVERY_CORE))
