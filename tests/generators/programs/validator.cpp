#include "testlib.h"

int main(int argc, char **argv) {
    registerValidation(argc, argv);
    int n = inf.readInt(1, 50, "n");
    inf.readEoln();
    std::vector<int> order = inf.readInts(n, 1, n, "order");
    inf.readEoln();
    ensuref(n > 4 || (int)std::set<int>(order.begin(), order.end()).size() == n, "%d repeat", n);
    ensure((int)inf.readLine("[.#]{1,50}").size() == n);
    while (!inf.seekEof()) {
        inf.readToken("add|-?[1-9][0-9]{0,2}");
        inf.readSpace();
        inf.readStrictDouble(0.5, 9.5, 1, 2);
        inf.readEoln();
    }
    inf.readEof();
}
