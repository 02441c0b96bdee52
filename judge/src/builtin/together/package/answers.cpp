int main(int argc, char** argv) {
    for (int map = 1, maps = count_in_input(argc, argv, 'A'); map <= maps; map++) {
        expect("Case " + std::to_string(map) + ": ");
        if (peek() == 't') expect("trapped");
        else number(1, 85320);
        expect("\n");
    }
    finish();
}
