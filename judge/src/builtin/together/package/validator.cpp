int main() {
    int cases = number(1, 50);
    expect("\n");
    while (cases--) {
        int side = number(3, 9);
        expect("\n");
        rows(side, side, '.', "ABCXXX");
    }
    finish();
}
