//! What the engine does with the built-in problems, to the byte. Each line of `pins.txt` is the
//! start of a hash and the script whose output has it. A change of behaviour renews its line.

use sha2::{Digest, Sha256};

use crate::support::Sandbox;

#[test]
fn each_pinned_script_prints_the_same_bytes() {
    let changed: Vec<_> = (include_str!("pins.txt").lines())
        .filter_map(|line| {
            let (pinned, script) = line.split_once(' ').unwrap();
            let sandbox = Sandbox::new();
            sandbox.sh(&format!("({script}) > printed"));
            let hash = hex::encode(Sha256::digest(std::fs::read(sandbox.path("printed")).unwrap()));
            (!hash.starts_with(pinned)).then(|| format!("{} {script}", &hash[..16]))
        })
        .collect();
    assert!(changed.is_empty(), "these have changed to:\n{}", changed.join("\n"));
}
