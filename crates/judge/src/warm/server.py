"""Runs a script once for each request on stdin, and answers on stdout. See `server.rs` for both.

Arguments: the folder that holds `policy.py` and `prelude.py`, the script, and the files that stand
for its stdin, stdout and stderr. Written for Python 3.6, and for PyPy.

The first process imports what the script needs and then only forks workers, one at a time. A worker
that is reused answers for itself. When one exits, its parent answers with the exit status. Whenever
a case may have gone differently in a process of its own, the worker kills itself instead.
"""

import atexit
import builtins
import gc
import io
import marshal
import os
import resource
import sys

HOME, SCRIPT = sys.argv[1:3]
STREAMS = sys.argv[3:6]
ORIGINAL_STREAMS = (sys.stdin, sys.stdout, sys.stderr)
REQUESTS, REPLIES = os.dup(0), os.dup(1)
IS_CPYTHON = sys.implementation.name == "cpython"
# Only CPython closes a file as soon as it is dropped, and can set old objects aside.
CAN_FREEZE = IS_CPYTHON and hasattr(gc, "freeze")
MEMORY_UNIT = 1 if sys.platform == "darwin" else 1024
Module = type(sys)

# A worker is replaced once it has grown by this much.
GROWTH = 32 << 20
# A script's files have descriptors below this, unless it holds very many.
FILES = 64

set_limit, get_limit = sys.setrecursionlimit, sys.getrecursionlimit


def read(path: str) -> bytes:
    with open(path, "rb") as file:
        return file.read()


def usage(whose: int) -> "tuple[int, int]":
    """Microseconds of CPU time, and peak bytes."""
    used = resource.getrusage(whose)
    return int((used.ru_utime + used.ru_stime) * 1e6), used.ru_maxrss * MEMORY_UNIT


def give_up() -> None:
    """Dies without an answer, so that the case is run again in a fresh process."""
    os.kill(os.getpid(), 9)


def receive(length: int) -> bytes:
    message = b""
    while len(message) < length:
        message += os.read(REQUESTS, length - len(message)) or os._exit(1)
    return message


class Snapshot:
    """The names in some modules and in their classes, which a case may rebind."""

    def __init__(self, modules: list) -> None:
        owners = list(modules)
        for module in modules:
            classes = (value for value in vars(module).values() if isinstance(value, type))
            owners += [c for c in classes if c.__module__ == module.__name__ != "builtins"]
        if "random" in sys.modules:
            owners.append(sys.modules["random"]._inst)
        self.saved = [(owner, vars(owner), dict(vars(owner))) for owner in owners]
        self.environment = dict(os.environ._data)
        self.digits = getattr(sys, "get_int_max_str_digits", int)()

    def restore(self) -> None:
        for owner, names, saved in self.saved:
            if names != saved:
                for name, value in saved.items():
                    if names.get(name, self) is not value:
                        setattr(owner, name, value)
                # A submodule stays imported, so its name must stay too.
                for name in names.keys() - saved.keys():
                    if not isinstance(names[name], Module):
                        delattr(owner, name)
        if os.environ._data != self.environment:
            for name, _ in os.environ._data.items() - self.environment.items():
                del os.environb[name]
            os.environb.update(self.environment.items() - os.environ._data.items())
        getattr(sys, "set_int_max_str_digits", int)(self.digits)


def open_streams() -> list:
    """Makes the three streams anew, as the interpreter does when it starts."""
    streams = []
    for number, name in enumerate(("stdin", "stdout", "stderr")):
        opened = os.open(STREAMS[number], os.O_WRONLY | os.O_APPEND if number else os.O_RDONLY)
        if opened != number:
            os.dup2(opened, number)
            os.close(opened)
        original = ORIGINAL_STREAMS[number]
        buffer = io.open(number, original.mode + "b", closefd=False)
        buffer.raw.name = original.name
        encoding, errors = original.encoding, original.errors
        stream = io.TextIOWrapper(buffer, encoding, errors, "\n", original.line_buffering)
        stream.mode = original.mode
        setattr(sys, name, stream)
        setattr(sys, "__%s__" % name, stream)
        streams.append(stream)
    return streams


def begin_case(request: bytes) -> Module:
    count, *words = [os.fsdecode(word) for word in request.split(b"\0")]
    sys.argv, sys.path = [SCRIPT] + words[: int(count)], sys.path[:]
    os.environ.update(zip(words[int(count) :: 2], words[int(count) + 1 :: 2]))
    if "random" in sys.modules:
        sys.modules["random"].seed()
    main = sys.modules["__main__"] = Module("__main__")
    main.__loader__ = type(__loader__)("__main__", SCRIPT)
    if "__annotations__" in globals():
        main.__annotations__ = {}
    main.__builtins__, main.__file__, main.__cached__ = builtins, SCRIPT, None
    return main


def hide_frames(count: int) -> None:
    """Keeps the frames below the script's from counting against its recursion limit."""

    def setrecursionlimit(limit: int) -> None:
        set_limit(limit + count if type(limit) is int and 0 < limit < 1 << 30 else limit)

    def getrecursionlimit() -> int:
        return get_limit() - count if get_limit() < (1 << 30) + count else get_limit()

    sys.setrecursionlimit, sys.getrecursionlimit = setrecursionlimit, getrecursionlimit
    set_limit(get_limit() + count)


def execute(code: object, names: dict, is_depth_exact: bool) -> int:
    """Runs `code` and reports its end as the interpreter would. Returns the exit status."""
    try:
        # The interpreter never speeds up this form of call, so it always costs the same depth.
        exec(*(code, names))
        return 0
    except SystemExit as request:
        if request.code is not None and not isinstance(request.code, int):
            print(request.code, file=sys.stderr)
            return 1
        return (request.code or 0) & 255 if abs(request.code or 0) < 1 << 31 else give_up()
    except BaseException as error:
        thrown = error.with_traceback(error.__traceback__.tb_next)
    trace = thrown.__traceback__
    while trace and trace.tb_frame.f_globals is not globals():
        trace = trace.tb_next
    # These may come from the machine, which a fresh run knows how to ask.
    from_machine = (ImportError, KeyboardInterrupt, MemoryError, OSError)
    if trace or isinstance(thrown, from_machine + (() if is_depth_exact else (RecursionError,))):
        give_up()
    sys.excepthook(type(thrown), thrown, thrown.__traceback__)
    return 1


def flush(streams: list) -> None:
    for stream in [sys.stdout, sys.stderr] + streams[1:]:
        if stream is not None and not getattr(stream, "closed", False):
            stream.flush()


def leave_early(ending: list) -> None:
    """The last exit handler. What the interpreter would do next is most of the cost of a forked case,
    and nobody can tell unless some object has a finalizer with work to do."""
    status, streams = ending
    made = gc.get_objects()
    finalized = {kind for kind in set(map(type, made)) if hasattr(kind, "__del__")}
    try:
        flush(streams)
        own = {id(layer) for s in streams for layer in (s, s.buffer, s.buffer.raw)}
        for thing in made:
            if type(thing) in finalized and id(thing) not in own:
                if type(thing).__module__ != "_io" or not thing.closed and thing.writable():
                    return
    except Exception:
        return
    os._exit(status)


# Measures how many calls the frames of the server take from the recursion limit.
PROBE = """
def down(depth):
    try:
        return down(depth + 1)
    except RecursionError:
        return depth
reached = down(2)
"""


def work(script: bytes, prelude: object, snapshot: "Snapshot | None", spent: int) -> int:
    """Serves one case, or with a `snapshot` many. Returns the last one's exit status."""
    limit, hidden = get_limit(), 0
    # A new thread has none of our frames, and PyPy measures depth in bytes.
    is_depth_exact = IS_CPYTHON and b"threading" not in script
    if is_depth_exact:
        probed = {}
        set_limit(40)
        execute(PROBE, probed, True)
        hidden = 40 - probed["reached"]
    ending = []
    if snapshot is None and CAN_FREEZE:
        atexit.register(leave_early, ending)
    largest = usage(resource.RUSAGE_SELF)[1] + GROWTH
    while True:
        if is_depth_exact:
            set_limit(limit)
            hide_frames(hidden)
        main = begin_case(receive(int.from_bytes(receive(4), "big")))
        streams, hooks = open_streams(), {"__name__": "prelude"}
        # The interpreter adapts code as it runs, so each case gets a copy that has never run.
        status = execute(prelude, hooks, False) or execute(
            marshal.loads(script), vars(main), is_depth_exact
        )
        if snapshot is None or usage(resource.RUSAGE_SELF)[1] > largest:
            ending += status, streams
            return status
        try:
            atexit._run_exitfuncs()
            flush(streams)
            atexit._clear()
            snapshot.restore()
            vars(main).clear()
            hooks.clear()
            streams = stream = None
            gc.collect()
            os.closerange(REPLIES + 1, FILES)
        except BaseException:
            give_up()
        cpu, peak = usage(resource.RUSAGE_SELF)
        os.write(REPLIES, b"exit %d %d %d" % (status, spent + cpu, peak))


def serve() -> int:
    """Returns only in a worker, with the status for it to exit with."""
    policy = {}
    exec(read(HOME + "/policy.py"), policy)
    script, prelude = read(SCRIPT), read(HOME + "/prelude.py")
    mode, names = policy["decide"](script, prelude)
    if mode not in (policy["REUSE"], policy["FORK"]):
        os.write(REPLIES, b"uses " + mode.encode())
        return 0
    sys.path[0] = os.path.dirname(SCRIPT)
    for name in names:
        __import__(name)
    script = marshal.dumps(compile(script, SCRIPT, "exec"))
    prelude = compile(prelude, "<prelude>", "exec")
    is_reused = mode == policy["REUSE"] and CAN_FREEZE
    modules = [sys.modules[name] for name in {"builtins", "sys", *names}]
    snapshot = Snapshot(modules) if is_reused else None
    policy.clear()
    gc.collect()
    if CAN_FREEZE:
        gc.freeze()

    spent, size = usage(resource.RUSAGE_SELF)
    os.write(REPLIES, b"ready %d %d %d" % (is_reused, spent, size))
    while True:
        worker = os.fork()
        if not worker:
            return work(script, prelude, snapshot, spent)
        _, status, used = os.wait4(worker, 0)
        if not os.WIFEXITED(status):
            return 0
        spent = usage(resource.RUSAGE_SELF)[0] + usage(resource.RUSAGE_CHILDREN)[0]
        peak = used.ru_maxrss * MEMORY_UNIT
        os.write(REPLIES, b"exit %d %d %d" % (os.WEXITSTATUS(status), spent, peak))


sys.exit(serve())
