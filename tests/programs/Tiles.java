// A right solution to 2048. Tests make wrong ones by replacing parts of it.
import java.io.*;

public class Tiles {
    static final int MOVES = 5;
    static int n, best;

    // Slides left, then turns the board a quarter: four calls try the four directions.
    static void search(int[][] board, int played) {
        for (int[] row : board) for (int tile : row) best = Math.max(best, tile);
        for (int turn = 0; turn < 4 && played < MOVES; turn++) {
            int[][] slid = new int[n][n], turned = new int[n][n];
            for (int r = 0; r < n; r++) {
                int landed = 0, waiting = 0;
                for (int c = 0; c < n; c++) {
                    int tile = turned[c][n - 1 - r] = board[r][c];
                    if (tile != 0 && tile == waiting) {
                        slid[r][landed - 1] *= 2;
                        waiting = 0;
                    } else if (tile != 0) {
                        slid[r][landed++] = waiting = tile;
                    }
                }
            }
            search(slid, played + 1);
            board = turned;
        }
    }

    public static void main(String[] args) throws IOException {
        StreamTokenizer in = new StreamTokenizer(new BufferedReader(new InputStreamReader(System.in)));
        in.nextToken();
        n = (int) in.nval;
        int[][] board = new int[n][n];
        for (int i = 0; i < n * n; i++) {
            in.nextToken();
            board[i / n][i % n] = (int) in.nval;
        }
        search(board, 0);
        System.out.println(best);
    }
}
