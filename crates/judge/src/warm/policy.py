"""Decides how a script may run warm. It guards against accidents, as a script is no adversary.

REUSE: one process serves case after case. The script may only use what `server.py` can undo.
FORK: each case has a process of its own, forked after the imports, which ends as any other does.
"""

import _ast

REUSE, FORK = "reuse", "fork"

# Modules whose import has no effect, and whose state is all in their own and their classes' names.
STATELESS = set(
    """__future__ abc array bisect cmath collections collections.abc copy dataclasses datetime enum
    fractions functools heapq itertools math numbers operator pprint queue random re statistics
    string struct textwrap types typing""".split()
)

# Modules of which that holds for some members only.
RESTRICTED = {
    "sys": set(
        """argv byteorder exit float_info getrecursionlimit getsizeof intern maxsize platform
        set_int_max_str_digits setrecursionlimit stderr stdin stdout version version_info
        __stderr__ __stdin__ __stdout__""".split()
    ),
    "os": set("environ fstat getcwd getenv linesep name path read sep urandom write".split()),
    "io": set("BytesIO IOBase StringIO".split()),
    "time": set("monotonic perf_counter perf_counter_ns sleep time time_ns".split()),
}

PRELOADABLE = STATELESS | set(RESTRICTED) | set("argparse atexit decimal gc json threading".split())

# These reach around the lists above, or run code while the interpreter shuts down.
REFLECTIVE = set(
    """__builtins__ __code__ __defaults__ __del__ __dict__ __globals__ __import__ __subclasses__
    breakpoint compile delattr eval exec getattr globals help setattr vars""".split()
)

# Modules and members that start processes, or would see the frames of the server.
BARRED_MODULES = set("asyncio concurrent ctypes inspect multiprocessing pty subprocess".split())
BARRED_MEMBERS = set(
    """execl execv execve execvp extract_stack f_back fork forkpty getppid orig_argv popen
    posix_spawn print_stack spawnl spawnv system _getframe""".split()
)


def parse(source: bytes) -> _ast.AST:
    return compile(source, "<script>", "exec", _ast.PyCF_ONLY_AST)


def walk(tree: _ast.AST) -> list:
    nodes = [tree]
    for node in nodes:
        for field in node._fields:
            value = getattr(node, field, None)
            children = value if isinstance(value, list) else [value]
            nodes.extend(child for child in children if isinstance(child, _ast.AST))
    return nodes


def of_kind(nodes: list, kind: type) -> list:
    return [node for node in nodes if isinstance(node, kind)]


def imports(nodes: list) -> list:
    plain = [alias.name for node in of_kind(nodes, _ast.Import) for alias in node.names]
    return plain + [node.module or "." for node in of_kind(nodes, _ast.ImportFrom)]


def barred(nodes: list) -> list:
    """What the script uses that needs a process with no past."""
    members = [node.attr for node in of_kind(nodes, _ast.Attribute)]
    members += [alias.name for node in of_kind(nodes, _ast.ImportFrom) for alias in node.names]
    modules = [name.partition(".")[0] for name in imports(nodes)]
    return sorted(BARRED_MODULES.intersection(modules) | BARRED_MEMBERS.intersection(members))


def is_reusable(nodes: list) -> bool:
    if not all(name in STATELESS or name in RESTRICTED for name in imports(nodes)):
        return False
    for node in of_kind(nodes, _ast.ImportFrom):
        members = {alias.name for alias in node.names}
        if not members <= RESTRICTED.get(node.module, members):
            return False

    # A restricted module may be named only to take an allowed member, and `open` only to read.
    aliases = [alias for node in of_kind(nodes, _ast.Import) for alias in node.names]
    guarded = {a.asname or a.name: RESTRICTED[a.name] for a in aliases if a.name in RESTRICTED}
    attributes = of_kind(nodes, _ast.Attribute)
    allowed = {
        node.value for node in attributes if node.attr in guarded.get(name_of(node.value), ())
    }
    allowed.update(node.func for node in of_kind(nodes, _ast.Call) if opens_to_read(node))
    suspect = REFLECTIVE | set(guarded) | {"open"}
    if any(node.id in suspect and node not in allowed for node in of_kind(nodes, _ast.Name)):
        return False
    names = [node.attr for node in attributes] + [f.name for f in of_kind(nodes, _ast.FunctionDef)]
    if any(name.startswith("__") and name in REFLECTIVE for name in names):
        return False

    # A suspended generator runs its cleanup when it is collected, which is at shutdown.
    guards = of_kind(nodes, (_ast.Try, _ast.With))
    return not any(of_kind(walk(guard), (_ast.Yield, _ast.YieldFrom)) for guard in guards)


def name_of(node: _ast.AST) -> str:
    return node.id if isinstance(node, _ast.Name) else ""


def opens_to_read(call: _ast.Call) -> bool:
    modes = call.args[1:2] + [word.value for word in call.keywords if word.arg in ("mode", None)]
    reads = all(getattr(mode, "value", None) in ("r", "rb", "rt") for mode in modes)
    return name_of(call.func) == "open" and reads


def decide(script: bytes, prelude: bytes) -> "tuple[str, list[str]]":
    """REUSE or FORK and the modules to import beforehand, or the name that rules out both."""
    tree = parse(script)
    nodes = walk(tree)
    for name in barred(nodes):
        return name, []
    wanted = imports(parse(prelude).body) + imports(nodes)
    return REUSE if is_reusable(nodes) else FORK, [name for name in wanted if name in PRELOADABLE]
