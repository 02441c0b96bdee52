//! Properties of the solvers, the generator and the shrinker. Every run is seeded.

mod allocation;
mod faults;
mod fuzzing;
mod generator;
mod oracle;
mod profiles;
mod shrinking;

use proptest::test_runner::{Config, RngSeed, TestRunner};

/// A runner for that many cases, or for `PROPTEST_CASES` from `PROPTEST_RNG_SEED`.
fn runner(cases: u32) -> TestRunner {
    let mut config = Config { failure_persistence: None, ..Config::default() };
    if std::env::var_os("PROPTEST_CASES").is_none() {
        config.cases = cases;
    }
    if config.rng_seed == RngSeed::Random {
        config.rng_seed = RngSeed::Fixed(1601);
    }
    TestRunner::new(config)
}
