//! The solvers must agree on the map that the bytes generate, valid or relaxed.
#![no_main]

use mazesmith_generator::Halloween;
use mazesmith_generator::internal::Oracle;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Err(discrepancy) = Oracle::<Halloween>::default().check_generated(bytes) {
        panic!("{discrepancy}");
    }
});
