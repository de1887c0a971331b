"""Runs a program on a pseudo-terminal, types one answer at each prompt, and prints the screen.

Usage: typist.py ANSWERS_AS_JSON PROGRAM [ARGUMENT...]
"""
import json
import os
import pty
import select
import signal
import sys

PROMPTS = (b"[q]uit ", b"Note: ")
CTRL_C, CTRL_D = "\x03", "\x04"
PATIENCE_SECONDS = 120

answers = json.loads(sys.argv[1])
pid, terminal = pty.fork()
if pid == 0:
    os.execvp(sys.argv[2], sys.argv[2:])


def give_up(reason):
    os.kill(pid, signal.SIGKILL)
    sys.exit(f"{reason}:\n{screen.decode()}")


screen = b""
while True:
    if not select.select([terminal], [], [], PATIENCE_SECONDS)[0]:
        give_up("The program is silent")
    try:
        chunk = os.read(terminal, 65536)
    except OSError:  # Linux says so when the program has ended.
        break
    if not chunk:
        break
    screen += chunk
    if screen.endswith(PROMPTS):
        if not answers:
            give_up("There is no answer left")
        answer = answers.pop(0)
        os.write(terminal, (answer if answer in (CTRL_C, CTRL_D) else answer + "\n").encode())

status = os.waitpid(pid, 0)[1]
if answers:
    sys.exit(f"Nothing asked for {answers}:\n{screen.decode()}")
sys.stdout.buffer.write(screen.replace(b"\r\n", b"\n"))
sys.exit(128 + os.WTERMSIG(status) if os.WIFSIGNALED(status) else os.WEXITSTATUS(status))
