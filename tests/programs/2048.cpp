// A right solution to 2048. Tests make wrong ones by replacing parts of it.
#include <algorithm>
#include <cstdio>

const int MOVES = 5;
struct Board { int at[20][20]; };
int n, best;

int &cell(Board &board, int wall, int lane, int distance) {
    int along = wall % 2 ? n - 1 - distance : distance;
    return wall < 2 ? board.at[along][lane] : board.at[lane][along];
}

void search(Board &board, int played, int previous) {
    int largest = 0;
    for (int i = 0; i < n * n; i++) largest = std::max(largest, board.at[i / n][i % n]);
    best = std::max(best, largest);
    if (played == MOVES || largest << (MOVES - played) <= best) return;
    for (int wall = 0; wall < 4; wall++) {
        Board next;
        for (int lane = 0; lane < n; lane++) {
            int landed = 0, waiting = 0;
            for (int i = 0; i < n; i++) cell(next, wall, lane, i) = 0;
            for (int i = 0; i < n; i++) {
                int tile = cell(board, wall, lane, i);
                if (tile == 0) continue;
                if (tile == waiting) {
                    cell(next, wall, lane, landed - 1) *= 2;
                    waiting = 0;
                } else {
                    cell(next, wall, lane, landed++) = waiting = tile;
                }
            }
        }
        search(next, played + 1, wall);
    }
}

int main() {
    Board board;
    if (scanf("%d", &n) != 1) return 1;
    for (int i = 0; i < n * n; i++)
        if (scanf("%d", &board.at[i / n][i % n]) != 1) return 1;
    search(board, 0, -1);
    printf("%d\n", best);
}
