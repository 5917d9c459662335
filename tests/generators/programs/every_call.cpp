#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <random>
#include <string>

int rand(int low, int high) { return low + std::rand() % (high - low + 1); }

int main(int, char **argv) {
    int seed = atoi(argv[1]);
    srand(seed);
    std::seed_seq words{seed, 7};
    std::mt19937 narrow(words);
    std::mt19937_64 wide;
    wide.seed(seed);
    std::default_random_engine usual(seed);
    std::uniform_int_distribution digit(0, 9);
    std::string text = "abcdefgh";
    std::shuffle(text.begin(), text.end(), narrow);
    std::random_shuffle(text.begin(), text.end());
    printf("%s %d %d\n", text.c_str(), digit(usual), rand(-5, 5));
    printf("%d\n", std::max(rand(), 5));
    printf("%lld\n", 1LL * rand() * rand() % 1000);
    printf("%d\n", (int)narrow() % 10);
    printf("%llu\n", (unsigned long long)wide());
    printf("%ld\n", random() % 7);
    printf("%f\n", std::uniform_real_distribution<double>(-1, 1)(wide));
}
