"""Runs a command in a pseudo-terminal, and presses one key at each prompt: in_terminal.py KEYS COMMAND..."""

import contextlib
import os
import pty
import signal
import sys

keys, command = sys.argv[1], sys.argv[2:]
signal.alarm(120)
child, terminal = pty.fork()
if child == 0:
    os.execv(command[0], command)
screen, pressed = b"", 0
with contextlib.suppress(OSError):
    while data := os.read(terminal, 4096):
        screen += data
        if screen.count(b"q quit") > pressed:
            os.write(terminal, keys[pressed].encode())
            pressed += 1
sys.stdout.buffer.write(screen)
sys.exit(os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]))
