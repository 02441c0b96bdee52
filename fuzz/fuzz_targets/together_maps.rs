//! The solvers must agree on the map that the bytes generate, valid or relaxed.
#![no_main]

use std::cell::RefCell;

use mazesmith_generator::Together;
use mazesmith_generator::internal::Probe;

// Making the solvers' tables costs more than most inputs do.
thread_local!(static PROBE: RefCell<Probe<Together>> = RefCell::default());

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Err(discrepancy) = PROBE.with_borrow_mut(|probe| probe.check(bytes)) {
        panic!("{discrepancy}");
    }
});
