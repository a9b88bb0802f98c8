"""Keeping a worker's memory near what it uses. Only glibc, which most Linux systems have, needs to be told."""

import ctypes
import platform

# From <malloc.h>. `man mallopt` describes them.
M_TRIM_THRESHOLD, M_MMAP_THRESHOLD, M_ARENA_MAX = -1, -3, -8
MB = 1024 * 1024


def tune_allocator() -> None:
    """Call it before starting any worker or thread.

    Left alone, glibc gives each thread a heap whose free space no other can use, and keeps freed blocks of up to 32 MB.
    """
    if platform.libc_ver()[0] != "glibc":
        return
    libc = ctypes.CDLL(None)
    libc.mallopt(M_ARENA_MAX, 1)
    libc.mallopt(M_MMAP_THRESHOLD, 2 * MB)
    libc.mallopt(M_TRIM_THRESHOLD, 4 * MB)
    libc.malloc_trim(0)  # gives back what migrating the database has freed
