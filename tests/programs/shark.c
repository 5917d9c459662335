/* A right solution to the shark. Tests make wrong ones by replacing parts of it. */
#include <stdio.h>

typedef struct { int fish[16], facing[17]; } Sea;
static const int DOWN[9] = {0, -1, -1, 0, 1, 1, 1, 0, -1}, RIGHT[9] = {0, 0, -1, -1, -1, 0, 1, 1, 1};
static int best;

static int ahead(int cell, int direction, int distance) {
    int row = cell / 4 + DOWN[direction] * distance, column = cell % 4 + RIGHT[direction] * distance;
    return row < 0 || row > 3 || column < 0 || column > 3 ? -1 : 4 * row + column;
}

static void hunt(Sea sea, int shark, int score) {
    int heading = sea.facing[sea.fish[shark]];
    score += sea.fish[shark];
    sea.fish[shark] = 0;
    if (score > best) best = score;
    for (int fish = 1; fish <= 16; fish++) {
        int from = 0, to;
        while (from < 16 && sea.fish[from] != fish) from++;
        if (from == 16) continue;
        while ((to = ahead(from, sea.facing[fish], 1)) < 0 || to == shark)
            sea.facing[fish] = sea.facing[fish] % 8 + 1;
        sea.fish[from] = sea.fish[to];
        sea.fish[to] = fish;
    }
    for (int distance = 1; distance <= 3; distance++) {
        int to = ahead(shark, heading, distance);
        if (to >= 0 && sea.fish[to]) hunt(sea, to, score);
    }
}

int main(void) {
    Sea sea;
    for (int cell = 0; cell < 16; cell++)
        if (scanf("%d", &sea.fish[cell]) != 1 || scanf("%d", &sea.facing[sea.fish[cell]]) != 1) return 1;
    hunt(sea, 0, 0);
    printf("%d", best);
    return 0;
}
