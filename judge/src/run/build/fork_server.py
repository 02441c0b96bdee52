"""Runs a Python source many times, and starts the interpreter once.

It speaks as `fork_server.c` does, on the socket that is its standard output. None of the user's
code runs here: each message gets a copy of this process, which runs the source as `__main__`.
A copy is a child of whoever started the server. This runs on Python 3.6 and PyPy too.
"""

import _socket
import _thread
import atexit
import gc
import io
import os
import sys
import time

MYPY = False
if MYPY:
    from collections.abc import Callable, Iterator
    from types import CodeType

# Importing one of these reads no input and does the same each time, but for the seed of `random`.
HARMLESS = {
    "array", "bisect", "cmath", "collections", "copy", "dataclasses", "datetime", "decimal",
    "enum", "fractions", "functools", "heapq", "itertools", "math", "operator", "queue", "random",
    "re", "statistics", "string", "threading", "types", "typing", "__future__", "argparse",
}  # fmt: skip
STREAMS = (io.FileIO, io.BufferedReader, io.TextIOWrapper)
# A run that takes more seconds than this gains little from a quick exit.
SHORT = 0.02

SYS_CLONE = {("x86_64", 63): 56, ("aarch64", 63): 220}
# CLONE_PARENT, CLONE_CHILD_SETTID, CLONE_CHILD_CLEARTID and SIGCHLD.
CLONE_FLAGS = 0x8000 | 0x1000000 | 0x200000 | 17
PR_GET_TID_ADDRESS = 40


def names(code: "CodeType") -> "Iterator[str]":
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, type(code)):
            yield from names(constant)


def import_ahead(code: "CodeType", folder: str) -> None:
    """Loads the modules that the source names, unless it would find a file of its own instead."""
    files = [name.split(".") for name in os.listdir(folder)]
    own = {parts[0] for parts in files if parts[-1] in (parts[0], "py", "pyc", "so")}
    before = set(sys.modules) - {"_socket"}
    for name in sorted(HARMLESS.intersection(names(code)) - own):
        __import__(name)
    if own & (set(sys.modules) - before):
        sys.exit()


def fork_twice() -> int:
    """As `os.fork`, but once its parent has left, the copy is a child of this process's parent."""
    reader, writer = os.pipe()
    parent = os.fork()
    if not parent:
        copy = os.fork()
        if copy:
            os.write(writer, copy.to_bytes(4, sys.byteorder))
            os._exit(0)
    os.close(writer)
    if parent:
        os.waitpid(parent, 0)
        copy = int.from_bytes(os.read(reader, 4), sys.byteorder) or -1
    os.close(reader)
    return copy


def quickest_fork() -> "Callable[[], int]":
    """CPython on the GNU C library can do the same in one step, which saves a third of a run."""
    loaded = set(sys.modules)
    try:
        import ctypes

        api, machine = ctypes.pythonapi, (os.uname().machine, sys.maxsize.bit_length())
        syscall, clone = api.syscall, SYS_CLONE[machine]
        before, in_copy = api.PyOS_BeforeFork, api.PyOS_AfterFork_Child
        in_server = api.PyOS_AfterFork_Parent
        # Where the C library keeps the id that a copy must correct.
        thread_id = ctypes.POINTER(ctypes.c_int)()
        api.prctl(PR_GET_TID_ADDRESS, ctypes.byref(thread_id))
        if thread_id[0] != os.getpid():
            return fork_twice
    except (ImportError, AttributeError, KeyError, ValueError):
        return fork_twice
    finally:
        for name in set(sys.modules) - loaded:
            del sys.modules[name]

    def fork() -> int:
        before()
        # The two machines differ in which of the last arguments they read.
        copy: int = syscall(clone, CLONE_FLAGS, None, None, thread_id, thread_id)
        (in_server if copy else in_copy)()
        return copy

    return fork


def serve(fork: "Callable[[], int]") -> "list[str]":
    """Returns in each copy, with its arguments."""
    socket = _socket.socket(fileno=1)
    room = _socket.CMSG_SPACE(16)
    while True:
        words, control, _, _ = socket.recvmsg(4096, room)
        if not words:
            os._exit(0)
        # Standard input, output and error, and the working folder.
        files = list(memoryview(control[0][2]).cast("i"))
        copy = fork()
        if not copy:
            break
        for file in files:
            os.close(file)
        os.write(1, copy.to_bytes(4, sys.byteorder, signed=True))
    socket.detach()
    os.setpgid(0, 0)
    os.fchdir(files[3])
    for number in range(3):
        os.dup2(files[number], number)
    for file in files:
        os.close(file)
    return [os.fsdecode(word) for word in words.split(b"\0")[1:-1]]


def loose_ends() -> "tuple[int, ...]":
    return len(sys.modules), atexit._ncallbacks(), _thread._count(), id(sys.stdout), id(sys.stderr)


def leave_if_nothing_is_left() -> None:
    """Taking the interpreter apart costs more than a small run, and shows only in finalisers."""
    if not hasattr(gc, "freeze") or time.process_time() > SHORT:
        return
    try:
        for thing in gc.get_objects():
            if hasattr(type(thing), "__del__") and (type(thing) not in STREAMS or thing.writable()):
                return
        sys.stdout.flush()
        sys.stderr.flush()
    except (OSError, ValueError):
        return
    os._exit(0)


def main() -> None:
    source = sys.argv[1]
    folder = os.path.dirname(os.path.realpath(source))
    with open(source, "rb") as file:
        code = compile(file.read(), source, "exec", dont_inherit=True)
    fork = quickest_fork()
    import_ahead(code, folder)
    if sys.path[0] == os.path.dirname(os.path.realpath(__file__)):
        sys.path[0] = folder
    if hasattr(gc, "freeze"):
        gc.freeze()
    at_first = loose_ends()

    sys.argv = [source] + serve(fork)
    # From 3.7 on, `random` sees to this itself.
    if "random" in sys.modules and not hasattr(os, "register_at_fork"):
        sys.modules["random"].seed()
    program = type(sys)("__main__")
    vars(program).update(
        __file__=source, __cached__=None, __annotations__={}, __builtins__=sys.modules["builtins"]
    )
    sys.modules["__main__"] = program
    try:
        exec(code, vars(program))  # noqa: S102
    except SystemExit as ending:
        if ending.code is not None and (type(ending.code) is not int or ending.code):
            raise
    except BaseException as error:  # noqa: BLE001
        trace = error.__traceback__ and error.__traceback__.tb_next
        sys.excepthook(type(error), error.with_traceback(trace), trace)
        sys.exit(1)
    if loose_ends() == at_first:
        leave_if_nothing_is_left()


main()
