// As much of the shape of testlib's generator as the hooks rely on.
#include <cstdio>
#include <cstdlib>

class random_t {
    unsigned long long state;

public:
    void setSeed(long long _seed) {
        state = _seed;
    }

    int next(int n)
    {
        state = state * 6364136223846793005ULL + 1442695040888963407ULL;
        return (state >> 33) % n;
    }

    int next(int from, int to) {
        return from + next(to - from + 1);
    }

    int wnext(int from, int to, int type) {
        int one = next(from, to), other = next(from, to);
        return (one < other) == (type < 0) ? one : other;
    }

    double next() {
        return next(1 << 20) / double(1 << 20);
    }
} rnd;

void registerGen(int, char **argv, int) { rnd.setSeed(atoi(argv[1])); }
