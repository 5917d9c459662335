#include <stdio.h>
#include <stdlib.h>
#include <time.h>

int between(int l, int r) { return l + rand() % (r - l + 1); }

int main(int argc, char **argv) {
    srand(argc > 1 ? atoi(argv[1]) : time(NULL));
    int cases = between(1, 10);
    printf("%d\n", cases);
    while (cases--) {
        int n = between(1, 500);
        printf("%d\n", n);
        while (n--) printf("%d%c", between(-1000000, 1000000), n ? ' ' : '\n');
    }
}
