# Decides and records the draws of a Python generator.
#
# plan.rs describes the plan, the log and the modes, whose names are defined before this file.
# draws.h steers in the same way, and gives the reasons.

import atexit
import os
import random
import sys
import time
from array import array
from random import Random

WORD = 1 << 62
ONE = 1 << 24
DEPTH = range(12)
OWN_NAMES, LIBRARY_NAMES = globals(), vars(random)

with open(os.environ["TWINCHECK_PLAN"], "rb") as plan_file:
    plan = array("q", plan_file.read())
run_mode, run_seed, reseed, size, maxed, steered, cap, size_count, rejected_count = plan[:9]
lists = plan[10:]
sizes = lists[:size_count].tolist()
rejected = set(lists[size_count : size_count + rejected_count])
wanted = lists[size_count + rejected_count :]
fixed = len(wanted)
log_path = os.environ.get("TWINCHECK_LOG")
radii = {SMALL: size, TINY: min(1 + run_seed // 2 % 3, size), MEDIUM: 4 * size}

# The base class is written in C, and none of the patches below radius it.
own = Random.__base__(run_seed + WORD)
chance, bits = own.random, own.getrandbits
log = array("q")
history: "list[tuple[int, int, int]]" = []
site_bits: "dict[int, int]" = {}
count = seeds = ticks = tries = 0
nested = False


def mix(x: int) -> int:
    x = (x ^ x >> 30) * 0xBF58476D1CE4E5B9 & 0xFFFFFFFFFFFFFFFF
    x = (x ^ x >> 27) * 0x94D049BB133111EB & 0xFFFFFFFFFFFFFFFF
    return x ^ x >> 31


def between(low: int, high: int) -> int:
    return low + bits(80) % (high - low + 1)


def near(centre: int, radius: int, low: int, high: int) -> int:
    # This is the hot path, and calls of min, max and between would slow it down.
    low = centre - radius if centre - radius > low else low
    high = centre + radius if centre + radius < high else high
    return low + bits(80) % (high - low + 1)


def repeat(low: int, high: int, site: int) -> int:
    for attempt in range(6 if history else 0):
        value, its_high, its_site = history[int(chance() * len(history))]
        if (its_site == site or its_high == high or attempt > 3) and low <= value <= high:
            return value
    return between(low, high)


def is_redrawn(site: int, high: int) -> bool:
    recent = range(count - min(count, high // 2, LOOP_BODY), count)
    return any(history[index % HISTORY][2] == site for index in recent)


def any_width(simplest: int, random_bits: int, low: int, high: int) -> int:
    return near(simplest, high - low >> random_bits % (high - low | 1).bit_length(), low, high)


def steer(simplest: int, low: int, high: int, site: int, is_fraction: bool) -> int:
    mode, span = run_mode, high - low
    per_draw = bits(40)
    per_site = site_bits.get(site) or site_bits.setdefault(site, mix(mix(run_seed) + site))
    if site in sizes:
        if maxed >> sizes.index(site) & 1:
            return any_width(simplest, per_draw, low, high) if is_redrawn(site, high) else high
        if mode in (SIMPLEST, HIGHEST):
            return min(high, simplest + size)
        most = min(size, 2) if per_site % 5 == 0 else size
        return min(high, simplest + most) if per_draw % 4 == 0 else near(simplest, most, low, high)
    if mode == SIMPLEST:
        return simplest
    if mode == HIGHEST:
        return high
    if mode != HIGH and (span < 8 or is_fraction) and per_site >> 8 & 1:
        mode = UNIFORM
    if mode == MIXED:
        mode = WEIGHTED_MODES[per_site % len(WEIGHTED_MODES)]
    if mode == VARIED:
        mode = WEIGHTED_MODES[(per_draw >> 32) % len(WEIGHTED_MODES)]
    if mode == UNIFORM:
        return between(low, high)
    if mode in radii and is_fraction:
        return between(0, high >> (per_site >> 16) % 16)
    if mode in radii:
        return near(simplest, radii[mode], low, high)
    if mode == HIGH:
        return near(high, span // 4 + 1 if per_draw & 3 else 0, low, high)
    if mode == BOUNDS:
        return near(low if per_draw & 1 else high, 0 if per_draw & 6 else 2, low, high)
    if mode == SOME_BOUNDS and not per_draw & 6:
        return low if per_draw & 1 else high
    if mode == ONE_BOUND:
        return near(high, (per_site >> 20) % 3, low, high) if per_site >> 16 & 3 else low
    if mode == (REPEATS if per_draw & 3 else SOME_REPEATS):
        return repeat(low, high, site)
    if mode == NEIGHBOURS:
        return near(repeat(low, high, site), per_draw & 1, low, high)
    if mode == ANY_WIDTH:
        return any_width(simplest, per_draw, low, high)
    if mode == MIDDLE:
        return near(low + span // 2, size, low, high)
    return between(low, high)


def draw(value: int, low: int, high: int, is_fraction: bool = False) -> int:
    """The value of a draw for which the generator's own source gave `value`."""
    global count, tries
    if low < -WORD or high > WORD:
        return draw_long(value, low, high)
    if count >= cap:
        os._exit(TOO_MANY_DRAWS)
    site, frame = 0, sys._getframe(2)
    # Library frames are left out: they outlive a run, and the interpreter rewrites them as it goes.
    for _ in DEPTH:
        if frame.f_globals is not OWN_NAMES and frame.f_globals is not LIBRARY_NAMES:
            code = frame.f_code
            site = site * 1009 + frame.f_lasti + (code.co_firstlineno << 20)
            if code.co_name == "<module>":
                break
        frame = frame.f_back
        if frame is None:
            break
    site %= WORD - 1
    if run_mode == NATURAL:
        if site in sizes and fixed:
            value = min(max(wanted[sizes.index(site)], low), high)
        elif site in sizes:
            value = steer(min(max(0, low), high), low, high, site, is_fraction)
    elif count < fixed:
        value = min(max(wanted[count], low), high)
    elif run_mode != PLAIN:
        simplest = low if low > 0 else high if high < 0 else 0
        excess = count - fixed - steered
        if site in rejected and excess < 0:
            tries += 1
            if tries >= PATIENCE:
                doubled = 1 << tries.bit_length() - 1
                excess = tries - doubled - doubled // 4
        if excess < 0:
            value = steer(simplest, low, high, site, is_fraction)
        else:
            value = near(simplest, 1 << min(excess // 4, 64), low, high)
    if count < HISTORY:
        history.append((value, high, site))
    else:
        history[count % HISTORY] = (value, high, site)
    count += 1
    if log_path and count <= RECORDED:
        log.extend((value, low, high, site))
    return value


def draw_long(value: int, low: int, high: int) -> int:
    """A number too long for one draw, as a quotient and a remainder."""
    quotient = draw(value // WORD, low // WORD, high // WORD) * WORD
    return quotient + draw(value % WORD, max(low - quotient, 0), min(high - quotient, WORD - 1))


def hook(name: str, redraw: "Callable[..., object]") -> None:
    """Makes a method of every `Random` pass its result, and its arguments, through `redraw`."""
    original = getattr(Random, name)

    def method(self: Random, *args: object, **named: object) -> object:
        global nested
        if nested:
            return original(self, *args, **named)
        nested = True
        try:
            natural = original(self, *args, **named)
        finally:
            nested = False
        return redraw(natural, *args, **named)

    setattr(Random, name, method)


def redraw_range(natural: int, start: int, stop: "int | None" = None, step: int = 1) -> int:
    # Older Pythons accept whole floats, such as 1e9.
    start, stop = (0, int(start)) if stop is None else (int(start), int(stop))
    if step == 1:
        return draw(natural, start, stop - 1)
    steps = -((start - stop) // int(step))
    return start + int(step) * draw((natural - start) // int(step), 0, steps - 1)


def randint(self: Random, a: int, b: int) -> int:
    """The commonest call, without the cost of a natural value."""
    if type(a) is type(b) is int and a <= b:
        return draw(a, a, b)
    return self.randrange(a, b + 1)


def redraw_fraction(natural: float) -> float:
    leading = int(natural * ONE)
    drawn = draw(leading, 0, ONE - 1, True)
    return natural if drawn == leading else 1 - 1e-15 if drawn == ONE - 1 else drawn / ONE


def shuffle(self: Random, items: list) -> None:
    """As the library's, but a draw of zero leaves an item in place."""
    for last in range(len(items) - 1, 0, -1):
        other = self._twincheck_other(last + 1)
        items[last], items[other] = items[other], items[last]


def choices(self: Random, population: list, weights: "list | None" = None, **named: object) -> list:
    if weights is not None or named.get("cum_weights") is not None or not len(population):
        return weighted_choices(self, population, weights, **named)
    return [population[self._twincheck_index(len(population))] for _ in range(named.get("k", 1))]


def seed(self: Random, a: object = None, version: int = 2) -> None:
    global seeds
    own_seed(self, bits(64) if a is None else a, version)
    seeds = mix(seeds + hash(Random.__base__.getstate(self)[:4]) % WORD) % WORD
    if reseed:
        own_seed(self, bits(64))


def clock() -> float:
    global ticks
    ticks += 1
    return 1e9 + run_seed + ticks / 1024


def finish() -> None:
    with open(log_path, "wb") as file:
        # Entropy is always given, since `random` starts from a seed of ours.
        file.write(array("q", (seeds, True, count)).tobytes())
        file.write(log.tobytes() if count <= RECORDED else b"")


def seed_numpy() -> None:
    """Makes numpy repeat. Its draws are neither steered nor recorded."""
    try:
        import numpy.random as module
    except ImportError:
        return
    module.seed(bits(32))
    for name in ("seed", "default_rng"):
        function = getattr(module, name, None)
        setattr(module, name, lambda seed=None, to=function: to(bits(32) if seed is None else seed))


own_seed, weighted_choices = Random.seed, Random.choices
Random.seed = seed
# A plain run that nobody records goes at full speed.
if run_mode != PLAIN or log_path:
    Random._twincheck_other = Random._randbelow
    Random._twincheck_index = lambda self, n: int(self.random() * n)
    hook("_twincheck_other", lambda natural, n: n - 1 - draw(n - 1 - natural, 0, n - 1))
    hook("_twincheck_index", lambda natural, n: draw(natural, 0, n - 1))
    hook("_randbelow", lambda natural, n: draw(natural, 0, max(n - 1, 0)))
    # Each call with bounds has a hook of its own, since which calls which depends on the version.
    hook("randrange", redraw_range)
    hook("randint", lambda natural, a, b: draw(natural, int(a), int(b)))
    hook("getrandbits", lambda natural, k: draw(natural, 0, (1 << k) - 1))
    hook("random", redraw_fraction)
    Random.shuffle, Random.choices = shuffle, choices
    # A replay needs the generator's own stream to advance, for the sake of its fractions.
    if run_mode not in (PLAIN, NATURAL) and not fixed:
        Random.randint = randint
for public in random.__all__:
    if hasattr(Random, public):
        setattr(random, public, getattr(random._inst, public))
own_seed(random._inst, bits(64))
random.SystemRandom = Random
os.urandom = lambda length: bytes(bits(8) for _ in range(length))
time.time, time.time_ns = clock, lambda: int(clock() * 1e9)
if log_path:
    atexit.register(finish)
