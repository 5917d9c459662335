#include <algorithm>
#include <chrono>
#include <cstdio>
#include <numeric>
#include <random>
#include <vector>
using namespace std;

mt19937_64 rng(chrono::steady_clock::now().time_since_epoch().count());

int main() {
    int n = uniform_int_distribution<int>(2, 60)(rng);
    vector<int> name(n);
    iota(name.begin(), name.end(), 1);
    shuffle(name.begin(), name.end(), rng);
    printf("%d\n", n);
    for (int i = 1; i < n; i++) {
        int parent = rng() % i;
        printf("%d %d %d\n", name[parent], name[i], (int)(1 + rng() % 1000000000));
    }
}
