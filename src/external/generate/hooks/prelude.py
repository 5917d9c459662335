"""Decides and records the draws of a Python generator.

plan.rs describes the two files. draws.h steers in the same way, and gives the reasons.
"""

import atexit
import os
import random
import sys
import time
from array import array
from random import Random

PLAIN, SIMPLEST, SMALL, ANYWHERE, HIGH, MIXED = range(6)
RECORDED = 1 << 21
HISTORY = 256
TOO_MANY_DRAWS = 86
WORD = 1 << 62
ONE = 1 << 24
DEPTH = range(12)
OWN_NAMES, LIBRARY_NAMES = globals(), vars(random)

with open(os.environ["TWINCHECK_PLAN"], "rb") as plan_file:
    plan = array("q", plan_file.read())
style, run_seed, reseed, size, tops, calm, cap, size_count = plan[:8]
sizes = plan[9 : 9 + size_count].tolist()
wanted = plan[9 + size_count :]
fixed = len(wanted)
log_path = os.environ.get("TWINCHECK_LOG")
style_mode = {SMALL: run_seed % 2, HIGH: 6}.get(style, 15)
alphabet = min(1 + run_seed // 2 % 3, size)

# The base class is written in C, and none of the patches below reach it.
own = Random.__base__(run_seed + WORD)
chance, bits = own.random, own.getrandbits
log = array("q")
history: "list[tuple[int, int, int]]" = []
habits: "dict[int, int]" = {}
count = seeds = ticks = 0
muted = False


def mix(x: int) -> int:
    x = (x ^ x >> 30) * 0xBF58476D1CE4E5B9 & 0xFFFFFFFFFFFFFFFF
    x = (x ^ x >> 27) * 0x94D049BB133111EB & 0xFFFFFFFFFFFFFFFF
    return x ^ x >> 31


def between(low: int, high: int) -> int:
    return low + bits(80) % (high - low + 1)


def near(centre: int, reach: int, low: int, high: int) -> int:
    low = centre - reach if centre - reach > low else low
    high = centre + reach if centre + reach < high else high
    return low + bits(80) % (high - low + 1)


def repeat(low: int, high: int, site: int) -> int:
    for tries in range(6 if history else 0):
        value, its_high, its_site = history[int(chance() * len(history))]
        if (its_site == site or its_high == high or tries > 3) and low <= value <= high:
            return value
    return between(low, high)


def steer(origin: int, low: int, high: int, site: int, is_fraction: bool) -> int:
    if style == SIMPLEST:
        return origin
    habit = habits.get(site) or habits.setdefault(site, mix(mix(run_seed) + site))
    span, luck = high - low, bits(40)
    if site in sizes:
        if tops >> sizes.index(site) & 1:
            return high
        reach = min(size, 2) if habit % 5 == 0 else size
        return min(high, origin + reach) if luck % 4 == 0 else near(origin, reach, low, high)
    mode = habit % 16 if style == MIXED else style_mode
    if style != HIGH and (span < 8 or is_fraction) and habit >> 8 & 1:
        mode = 15
    if mode in (12, 13):
        mode = luck >> 32 & 15
    if mode > 11:
        return between(low, high)
    if mode < 3 and is_fraction:
        return between(0, high >> (habit >> 16) % 16)
    if mode < 3:
        return near(origin, (size, alphabet, 4 * size)[mode], low, high)
    if mode == 3:
        return near(low if luck & 1 else high, 0 if luck & 6 else 2, low, high)
    if mode == 4:
        return between(low, high) if luck & 6 else low if luck & 1 else high
    if mode == 5:
        return near(high, (habit >> 20) % 3, low, high) if habit >> 16 & 3 else low
    if mode == 6:
        return near(high, span // 4 + 1 if luck & 3 else 0, low, high)
    if mode in (7, 8):
        return repeat(low, high, site) if (luck & 3 > 0) == (mode == 7) else between(low, high)
    if mode == 9:
        return near(repeat(low, high, site), luck & 1, low, high)
    if mode == 10:
        return near(origin, span >> luck % (span | 1).bit_length(), low, high)
    return near(low + span // 2, size, low, high)


def draw(value: int, low: int, high: int, is_fraction: bool = False) -> int:
    """The value of a draw for which the generator's own source gave `value`."""
    global count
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
    if count < fixed:
        value = min(max(wanted[count], low), high)
    elif style != PLAIN:
        origin = low if low > 0 else high if high < 0 else 0
        spun = count - fixed - calm
        if spun < 0:
            value = steer(origin, low, high, site, is_fraction)
        else:
            value = near(origin, 1 << min(spun // 4, 64), low, high)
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
        global muted
        if muted:
            return original(self, *args, **named)
        muted = True
        try:
            natural = original(self, *args, **named)
        finally:
            muted = False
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
        file.write(array("q", (seeds, count)).tobytes())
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
if style != PLAIN or log_path:
    Random._twincheck_other = Random._randbelow
    Random._twincheck_index = lambda self, n: int(self.random() * n)
    hook("_twincheck_other", lambda natural, n: n - 1 - draw(n - 1 - natural, 0, n - 1))
    hook("_twincheck_index", lambda natural, n: draw(natural, 0, n - 1))
    hook("_randbelow", lambda natural, n: draw(natural, 0, max(n - 1, 0)))
    hook("randrange", redraw_range)
    hook("getrandbits", lambda natural, k: draw(natural, 0, (1 << k) - 1))
    hook("random", redraw_fraction)
    Random.shuffle, Random.choices = shuffle, choices
    # A replay needs the generator's own stream to advance, for the sake of its fractions.
    if style != PLAIN and not fixed:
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
