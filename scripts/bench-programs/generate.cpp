// Prints a 5×5 map for the seed.
#include <cstdio>
#include <cstdlib>

int main(int, char** words) {
    srand(atoi(words[1]));
    puts("5 5");
    for (int cell = 1; cell <= 25; cell++) printf("%c%s", ".#"[rand() % 2], cell % 5 ? "" : "\n");
}
