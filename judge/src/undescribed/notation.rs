//! A format in which any text is one valid case.

use std::io::Read;
use std::ops::RangeInclusive;

use mazesmith_description::internal::{Notation, Reading, decode};
use mazesmith_solver::text::{Diagnostic, ReadError};

/// It changes nothing but a byte-order mark and the ends of lines. A blank file has no case.
pub struct AnyText;

impl Notation for AnyText {
    type Map = Vec<u8>;
    type Tally = bool;

    fn noun(&self) -> &'static str {
        "case"
    }

    fn is_one_map(&self) -> bool {
        true
    }

    fn counts(&self) -> RangeInclusive<usize> {
        1..=1
    }

    fn admit(&self, is_full: &mut bool, _: &Vec<u8>) -> bool {
        !std::mem::replace(is_full, true)
    }

    fn is_file(&self, cases: &[Vec<u8>]) -> bool {
        cases.len() == 1
    }

    fn frame(&self, _: Option<&Vec<u8>>, _: u64) -> [Vec<u8>; 2] {
        Default::default()
    }

    fn append(&self, bytes: &mut Vec<u8>, case: &Vec<u8>) {
        bytes.extend(case);
    }

    fn read<R: Read + Send>(&self, source: R) -> impl Reading<Vec<u8>> + Send {
        let clean = |text: String| text.replace("\r\n", "\n").replace('\r', "\n").into_bytes();
        let case = decode(source).map(clean).map_err(ReadError::Io);
        Whole(Some(case).filter(|case| !case.as_ref().is_ok_and(|it| it.trim_ascii().is_empty())))
    }
}

struct Whole(Option<Result<Vec<u8>, ReadError>>);

impl Iterator for Whole {
    type Item = Result<Vec<u8>, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        self.0.take()
    }
}

impl Reading<Vec<u8>> for Whole {
    fn defects(&self, _: &Vec<u8>) -> Vec<Diagnostic> {
        Vec::new()
    }

    fn remark(&self, _: &Vec<u8>, _: String, _: &str) -> Diagnostic {
        unreachable!("without a description there is no validator to object")
    }

    fn file_defects(&self, _: bool) -> Vec<Diagnostic> {
        Vec::new()
    }

    fn blemishes(&self) -> Vec<Diagnostic> {
        Vec::new()
    }

    fn skipped_text(&self) -> Vec<Diagnostic> {
        Vec::new()
    }
}
