int main(int argc, char** argv) {
    for (int maps = count_in_input(argc, argv, 'a'); maps > 0; maps--) {
        number(1, 1330890);
        expect("\n");
    }
    finish();
}
