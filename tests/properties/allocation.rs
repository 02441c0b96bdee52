//! Once their buffers have grown, the hot loops do not allocate.

use std::hint::black_box;

use mazesmith_generator::{Generate, Generator, Halloween, Map, Shape, Together};
use mazesmith_solver::text::{self, Reader};

fn allocations(task: impl FnOnce()) -> u64 {
    allocation_counter::measure(task).count_total
}

fn nothing_is_allocated_for_each_map<P: Generate>(problem: P) {
    let generator = Generator::new(problem, Shape::new()).unwrap();
    let maps: Vec<Map<P>> = generator.maps(1).take(300).collect();
    let solve = || maps.iter().for_each(|map| _ = black_box(map.solve()));
    solve();
    // The layers' buffers swap roles, so a few may still grow on a second pass.
    assert!(allocations(solve) < 10, "solving");

    let generate = || generator.maps(1).take(300).for_each(|map| _ = black_box(map));
    assert!(allocations(generate) < 10, "generating");

    let read = |copies: usize| {
        let file = text::input(&maps.repeat(copies));
        allocations(|| assert_eq!(Reader::<P, _>::new(file.as_bytes()).count(), 300 * copies))
    };
    assert_eq!(read(3), read(1), "reading");
    assert!(allocations(|| _ = black_box(maps[0].solve_reference())) > 0, "the counter counts");
}

#[test]
fn halloween_maps_are_made_read_and_solved_without_allocating() {
    nothing_is_allocated_for_each_map(Halloween);
}

#[test]
fn together_maps_are_made_read_and_solved_without_allocating() {
    nothing_is_allocated_for_each_map(Together);
}
