use mazesmith_generator::internal::{GridSearch, Objective};
use mazesmith_generator::{Halloween, Shape};
use mazesmith_judge::harden::{Effort, harden};

#[test]
fn a_search_reaches_the_proven_limits_at_any_size() {
    for (width, height) in [(4, 4), (4, 16), (7, 10), (16, 16)] {
        let shape = Shape::new().size(width, height);
        let search = GridSearch::new(Halloween, Objective::Cells, &shape).unwrap();
        let effort = Effort { steps: 200_000, time: std::time::Duration::MAX };
        let best = harden(&search, 1, effort, |_, _| {}, &()).unwrap();
        assert_eq!(best.value, ((width - 1) * (height - 1) / 2 - 1) as i128);
    }
}
