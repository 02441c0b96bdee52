//! Benchmarks of the parts: `cargo bench --bench parts`. Each reports the time for all its maps,
//! and maps a second.

use std::fs;
use std::hint::black_box;
use std::time::Duration;

use criterion::{Criterion, Throughput};
use mazesmith_generator::internal::records;
use mazesmith_generator::{Generate, Generator, Halloween, Map, Shape, Together};
use mazesmith_solver::internal::{Backend, MapInside, Packed};
use mazesmith_solver::text::Reader;

fn measure(criterion: &mut Criterion, group: &str, name: &str, maps: usize, mut run: impl FnMut()) {
    let mut group = criterion.benchmark_group(group);
    group
        .throughput(Throughput::Elements(maps as u64))
        .bench_function(name, |bencher| bencher.iter(&mut run));
}

fn packed<P: Generate>(criterion: &mut Criterion, group: &str, maps: &[Map<P>]) {
    for backend in Backend::available() {
        let mut solver = P::Packed::new(backend);
        measure(criterion, group, backend.name(), maps.len(), || {
            maps.iter().for_each(|map| _ = black_box(solver.answer(map.grid())));
        });
    }
}

fn problem<P: Generate>(criterion: &mut Criterion, problem: P, typical: &str) {
    let name = problem.name();
    let bytes =
        fs::read(format!("solver/tests/data/{name}-bench.in")).expect("the benchmark input");
    let read = || Reader::<P, _>::new(&bytes[..]).flatten().collect::<Vec<_>>();
    let (maps, group) = (read(), format!("{name}-bench"));
    measure(criterion, &group, "reader", maps.len(), || _ = black_box(read()));
    measure(criterion, &group, "reference", 5, || {
        maps[..5].iter().for_each(|map| _ = black_box(map.solve_reference()))
    });
    packed(criterion, &group, &maps);
    let records: Vec<_> = records(problem).into_iter().map(|record| record.map).collect();
    packed(criterion, &format!("{name}-records"), &records);

    let side = *problem.spec().sides.end();
    let largest = Shape::new().size(side, side).pieces(3);
    for (label, shape) in [("default", largest.clone()), (typical, largest.profile(typical))] {
        let generator = Generator::new(problem, shape).expect("the largest size has maps");
        let generate = || generator.maps(1).take(1000).collect::<Vec<_>>();
        let (maps, group) = (generate(), format!("{name}-{label}"));
        measure(criterion, &group, "generate", maps.len(), || _ = black_box(generate()));
        measure(criterion, &group, "solve", maps.len(), || {
            maps.iter().for_each(|map| _ = black_box(map.solve()))
        });
    }
}

fn main() {
    let quick = Criterion::default().sample_size(10).warm_up_time(Duration::from_millis(200));
    let mut criterion = quick.measurement_time(Duration::from_secs(1)).configure_from_args();
    problem(&mut criterion, Halloween, "dense");
    problem(&mut criterion, Together, "solvable");
    criterion.final_summary();
}
