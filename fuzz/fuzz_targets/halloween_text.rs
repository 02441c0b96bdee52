//! The reader must not panic, and what it accepts must survive writing and solving.
#![no_main]

use mazesmith_generator::Halloween;
use mazesmith_generator::internal::Oracle;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Err(discrepancy) = Oracle::<Halloween>::default().check_text(bytes) {
        panic!("{discrepancy}");
    }
});
