//! Maps from a fuzzer's bytes.

use std::any::Any;
use std::cell::RefCell;

use arbitrary::{Arbitrary, Unstructured};

use crate::builtin::generator::GeneratorInside;
use crate::fuzz::Fuzzed;
use crate::{Generate, Generator, Map, Shape};

/// A valid map, made from any bytes at all. `Debug` prints it in the judge's format.
///
/// The first bytes choose the profile and the size. Most of the rest each stand for one cell or
/// one letter, so a small change of bytes tends to give a similar map.
///
/// ```
/// use arbitrary::{Arbitrary, Unstructured};
/// use mazesmith_generator::{ArbitraryMap, Halloween};
///
/// let ArbitraryMap(map) = ArbitraryMap::<Halloween>::arbitrary(&mut Unstructured::new(b"any"))?;
/// assert!(map.is_valid());
/// # Ok::<(), arbitrary::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ArbitraryMap<P: Generate>(pub Map<P>);

/// As [`ArbitraryMap`], but [relaxed](Shape::relaxed): it may have loops, rooms or no solution.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RelaxedMap<P: Generate>(pub Map<P>);

impl<'a, P: Generate> Arbitrary<'a> for ArbitraryMap<P> {
    fn arbitrary(bytes: &mut Unstructured<'a>) -> arbitrary::Result<Self> {
        Ok(ArbitraryMap(unshaped(false).map_from_bytes(bytes)))
    }
}

impl<'a, P: Generate> Arbitrary<'a> for RelaxedMap<P> {
    fn arbitrary(bytes: &mut Unstructured<'a>) -> arbitrary::Result<Self> {
        Ok(RelaxedMap(unshaped(true).map_from_bytes(bytes)))
    }
}

impl<P: Generate> Generator<P> {
    /// A map of this generator's shape, from a fuzzer's bytes. Any bytes will do.
    ///
    /// ```
    /// use arbitrary::Unstructured;
    /// use mazesmith_generator::{Generator, Shape, Together};
    ///
    /// let generator = Generator::new(Together, Shape::new().size(4, 4))?;
    /// assert_eq!(generator.map_from_bytes(&mut Unstructured::new(&[])).width(), 4);
    /// # Ok::<(), mazesmith_generator::ShapeError>(())
    /// ```
    pub fn map_from_bytes(&self, bytes: &mut Unstructured<'_>) -> Map<P> {
        self.draw(&mut Fuzzed::new(bytes))
    }
}

/// The generator of any shape. Building its tables costs more than most maps do, so it is kept.
fn unshaped<P: Generate>(relaxed: bool) -> Generator<P> {
    thread_local!(static KEPT: RefCell<Vec<Box<dyn Any>>> = const { RefCell::new(Vec::new()) });
    KEPT.with_borrow_mut(|kept| {
        let known = kept.iter().find_map(|any| any.downcast_ref::<[Generator<P>; 2]>()).cloned();
        let both = known.unwrap_or_else(|| {
            let both = [false, true].map(|relaxed| {
                Generator::new(P::default(), Shape::new().relaxed(relaxed))
                    .expect("any map will do")
            });
            kept.push(Box::new(both.clone()));
            both
        });
        both[usize::from(relaxed)].clone()
    })
}
