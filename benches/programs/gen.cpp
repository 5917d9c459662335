// The generator of gen.py, in C++.
#include <cstdio>
#include <cstdlib>
#include <random>

int main(int, char **argv) {
    std::mt19937 rng(atoi(argv[1]));
    const int tiles[] = {0, 2, 2, 4, 8, 16};
    int n = 2 + rng() % 3;
    printf("%d\n", n);
    for (int cell = 0; cell < n * n; cell++)
        printf("%d%c", cell < n ? 2 << rng() % 9 : tiles[rng() % 6], cell % n == n - 1 ? '\n' : ' ');
}
