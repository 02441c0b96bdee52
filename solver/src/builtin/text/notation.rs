//! A built-in problem's format as a [`Notation`].

use std::io::Read;
use std::ops::RangeInclusive;

use super::reader::Reader;
use super::whereabouts::Whereabouts;
use super::writer::{append_map, file_head, file_tail};
use crate::notation::{Notation, Reading};
use crate::text::{Diagnostic, ReadError};
use crate::{Map, Problem};

/// The files of a built-in problem.
#[derive(Clone, Debug, Default)]
pub struct BuiltInNotation<P> {
    problem: P,
}

impl<P: Problem> BuiltInNotation<P> {
    /// As [`Notation::read`], with a type that also tells where each map stood.
    pub fn reading<R: Read>(&self, source: R) -> BuiltInReading<P, R> {
        BuiltInReading { reader: Reader::new(source), maps: 0, surplus: None }
    }
}

impl<P: Problem> Notation for BuiltInNotation<P> {
    type Map = Map<P>;
    type Tally = usize;

    fn is_one_map(&self) -> bool {
        false
    }

    fn counts(&self) -> RangeInclusive<usize> {
        1..=self.problem.max_maps()
    }

    fn admit(&self, maps: &mut usize, _: &Map<P>) -> bool {
        let fits = *maps < self.problem.max_maps();
        *maps += usize::from(fits);
        fits
    }

    fn is_file(&self, maps: &[Map<P>]) -> bool {
        self.counts().contains(&maps.len())
    }

    fn size(&self, map: &Map<P>) -> (usize, usize) {
        (map.width(), map.height())
    }

    fn frame(&self, _: Option<&Map<P>>, count: u64) -> [Vec<u8>; 2] {
        let spec = self.problem.spec();
        [file_head(spec, count), file_tail(spec)].map(String::into_bytes)
    }

    fn append(&self, bytes: &mut Vec<u8>, map: &Map<P>) {
        append_map(bytes, map);
    }

    fn read<R: Read + Send>(&self, source: R) -> impl Reading<Map<P>> + Send {
        self.reading(source)
    }
}

/// A [`Reader`] that holds the file to the judge's rules.
pub struct BuiltInReading<P: Problem, R> {
    reader: Reader<P, R>,
    maps: usize,
    /// The place of the first map past the judge's limit.
    surplus: Option<Diagnostic>,
}

impl<P: Problem, R: Read> BuiltInReading<P, R> {
    /// Where the map just read stands in the file.
    pub fn whereabouts(&self) -> Whereabouts {
        self.reader.whereabouts()
    }
}

impl<P: Problem, R: Read> Iterator for BuiltInReading<P, R> {
    type Item = Result<Map<P>, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        let item = self.reader.next()?;
        if let Ok(map) = &item {
            if self.maps == P::default().max_maps() {
                let message = format!("a judge's file has at most {} maps", self.maps);
                let help = "split the file here, or validate it with --any-count";
                self.surplus = Some(self.remark(map, message, help));
            }
            self.maps += 1;
        }
        Some(item)
    }
}

impl<P: Problem, R: Read> Reading<Map<P>> for BuiltInReading<P, R> {
    fn defects(&self, map: &Map<P>) -> Vec<Diagnostic> {
        self.whereabouts().violations(map, None)
    }

    fn remark(&self, map: &Map<P>, message: String, help: &str) -> Diagnostic {
        self.whereabouts().diagnostic(map, None, message, help)
    }

    fn file_defects(&self, any_count: bool) -> Vec<Diagnostic> {
        if self.maps == 0 {
            return vec![Diagnostic::of_file("a judge's file has at least one map", "add a map")];
        }
        self.surplus.iter().filter(|_| !any_count).cloned().collect()
    }

    fn blemishes(&self) -> Vec<Diagnostic> {
        self.reader.blemishes().cloned().collect()
    }

    fn skipped_text(&self) -> Vec<Diagnostic> {
        self.reader.skipped_text().cloned().collect()
    }
}
