#include "../programs/testlib.h"

int main(int argc, char **argv) {
    registerGen(argc, argv, 1);
    int n = rnd.wnext(3, 40, 1);
    printf("%d\n", n);
    while (n--) putchar(rnd.next() < 0.1 ? '#' : 'a' + rnd.next(26));
    puts("");
}
