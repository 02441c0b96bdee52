//! A seeded runner for property tests.

use proptest::test_runner::{Config, RngSeed, TestRunner};

/// A runner for that many cases, or for `PROPTEST_CASES`.
pub(crate) fn runner(cases: u32) -> TestRunner {
    let mut config = Config { failure_persistence: None, ..Config::default() };
    if std::env::var_os("PROPTEST_CASES").is_none() {
        config.cases = cases;
    }
    assert_ne!(config.rng_seed, RngSeed::Random, "set PROPTEST_RNG_SEED, as Cargo does here");
    TestRunner::new(config)
}
