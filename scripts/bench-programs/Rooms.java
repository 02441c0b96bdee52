import java.io.*;

/** Counts the rooms of a map, with the way to read that starts quickest. */
public class Rooms {
    static char[][] grid;

    static int wallUp(int r, int c) {
        if (r < 0 || r >= grid.length || c < 0 || c >= grid[r].length || grid[r][c] != '.') return 0;
        grid[r][c] = '#';
        wallUp(r - 1, c);
        wallUp(r + 1, c);
        wallUp(r, c - 1);
        wallUp(r, c + 1);
        return 1;
    }

    public static void main(String[] arguments) throws IOException {
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
        grid = new char[Integer.parseInt(in.readLine().split(" ")[0])][];
        for (int r = 0; r < grid.length; r++) grid[r] = in.readLine().toCharArray();
        int rooms = 0;
        for (int r = 0; r < grid.length; r++) {
            for (int c = 0; c < grid[r].length; c++) rooms += wallUp(r, c);
        }
        System.out.println(rooms);
    }
}
