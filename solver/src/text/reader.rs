//! Reads a judge's file map by map.

use std::fmt;
use std::io::Read;
use std::marker::PhantomData;
use std::str::FromStr;

use super::diagnostic::{Blemish, Diagnostic, ReadError};
use super::lines::Lines;
use super::rows::Rows;
use crate::problem::Spec;
use crate::rules::check_header;
use crate::{Cell, Map, MapError, Problem};

/// The most lines of other text that are skipped above the first map, or below the last.
const LONGEST_ASIDE: usize = 200;

/// The maps of a judge's file, read one at a time in bounded memory.
///
/// It reads a file as people save it: with CRLF or CR, a byte-order mark, as UTF-16, with blank
/// lines, blanks around a line, no-break spaces, a title above or a remark below, and without the
/// last line end or the closing `0 0 0`. [`Reader::blemishes`] lists what it overlooked. It never
/// guesses: what could mean two things is an error, after which there are no more items.
///
/// It buffers its source, and does not limit the number of maps.
pub struct Reader<P: Problem, R> {
    source: Option<R>,
    lines: Option<Lines<R>>,
    /// How many maps the first line promised, if the format has such a line.
    promised: Option<u64>,
    maps: u64,
    finished: bool,
    /// The line and the indent of the last map's header, then of each row.
    places: [(u64, usize); 17],
    problem: PhantomData<P>,
}

impl<P: Problem, R: Read> Reader<P, R> {
    /// A reader of that source.
    pub fn new(source: R) -> Self {
        Reader {
            source: Some(source),
            lines: None,
            promised: None,
            maps: 0,
            finished: false,
            places: [(1, 0); 17],
            problem: PhantomData,
        }
    }

    /// How the text so far departs from the judge's exact format: the first case of each kind.
    pub fn blemishes(&self) -> impl Iterator<Item = &Diagnostic> {
        self.lines.iter().flat_map(|lines| &lines.blemishes).map(|(_, diagnostic)| diagnostic)
    }

    /// Those blemishes that are skipped text, which a user may have meant to be read: a map that
    /// was joined into one line, say, looks like a title.
    pub fn skipped_text(&self) -> impl Iterator<Item = &Diagnostic> {
        let blemishes = self.lines.iter().flat_map(|lines| &lines.blemishes);
        blemishes.filter(|(kind, _)| kind.skips_text()).map(|(_, diagnostic)| diagnostic)
    }

    /// Where the map just read stands in the file.
    #[doc(hidden)]
    pub fn whereabouts(&self) -> Whereabouts {
        Whereabouts(self.places)
    }

    fn read(&mut self) -> Result<Option<Map<P>>, ReadError> {
        let spec = P::default().spec();
        if let Some(source) = self.source.take() {
            self.promised = read_opening(spec, self.lines.insert(Lines::open(source)?))?;
        }
        let Some(lines) = &mut self.lines else { return Ok(None) };
        if self.promised == Some(self.maps) {
            let message = format!(
                "the first line gives {} as the number of maps, but more follows",
                self.maps
            );
            let surplus = |lines: &Lines<R>| lines.error(0, message, "mend the first line");
            return read_closing(spec, lines, surplus).map(|()| None);
        }
        if !lines.advance()? {
            let Some(promised) = self.promised else {
                lines.note(Blemish::NoTerminator, 0);
                return Ok(None);
            };
            let message = format!("the file ends after {} of its {promised} maps", self.maps);
            return Err(lines.error(0, message, "mend the first line, or add the missing maps"));
        }
        match read_header(spec, lines) {
            Ok(Some(header)) => {
                self.maps += 1;
                read_map(lines, header, &mut self.places).map(Some)
            }
            Ok(None) => {
                let message = "more maps follow the closing line".to_owned();
                let help = "remove the closing line above, or split the file there";
                read_closing(spec, lines, |lines| lines.error(0, message, help)).map(|()| None)
            }
            // With no closing line, this is a remark below the last map, unless more maps follow.
            Err(error) if self.promised.is_none() && !looks_like_data(spec, lines.text()) => {
                lines.hold();
                read_closing(spec, lines, |_| error).map(|()| None)
            }
            Err(error) => Err(error),
        }
    }
}

impl<P: Problem, R> fmt::Debug for Reader<P, R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reader").field("maps", &self.maps).finish_non_exhaustive()
    }
}

impl<P: Problem, R: Read> Iterator for Reader<P, R> {
    type Item = Result<Map<P>, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.finished {
            return None;
        }
        let item = self.read().transpose();
        self.finished = !matches!(item, Some(Ok(_)));
        item
    }
}

/// Reads one map's header and rows, with no number of maps above and no closing line below.
impl<P: Problem> FromStr for Map<P> {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        let mut lines = Lines::open(text.as_bytes())?;
        let header =
            if lines.advance()? { read_header(P::default().spec(), &mut lines)? } else { None };
        let header = header.ok_or_else(|| no_maps(&lines))?;
        let map = read_map(&mut lines, header, &mut [(1, 0); 17])?;
        if lines.advance()? {
            return Err(lines.error(0, "more follows the map".to_owned(), "give one map alone"));
        }
        Ok(map)
    }
}

/// Where a map stood in its file: the line and indent of its header, then of each row.
#[derive(Clone, Copy)]
pub struct Whereabouts([(u64, usize); 17]);

impl Whereabouts {
    /// A remark about a cell of the map, or about its header.
    pub fn diagnostic<P: Problem>(
        &self,
        map: &Map<P>,
        cell: Option<Cell>,
        message: String,
        help: &str,
    ) -> Diagnostic {
        let (index, column) = cell.map_or((0, 0), |cell| (cell.row() + 1, cell.column()));
        let text = map.to_string().lines().nth(index).unwrap_or_default().to_owned();
        self.remark(index, column, &text, message, help)
    }

    fn remark(
        &self,
        index: usize,
        column: usize,
        text: &str,
        message: String,
        help: &str,
    ) -> Diagnostic {
        let (line, indent) = self.0[index];
        let text = " ".repeat(indent) + text;
        Diagnostic { line, column: indent + column + 1, text, message, help: help.to_owned() }
    }
}

fn read_map<P: Problem>(
    lines: &mut Lines<impl Read>,
    header @ [width, height, pieces]: [usize; 3],
    places: &mut [(u64, usize); 17],
) -> Result<Map<P>, ReadError> {
    let spec = P::default().spec();
    let mut rows = Rows::new(spec, header);
    places[0] = (lines.number, lines.indent());
    for row in 0..height {
        if !lines.advance()? {
            let message = format!("the file ends after {row} of the map's {height} rows");
            return Err(lines.error(0, message, "it is cut short; copy or download it again"));
        }
        places[row + 1] = (lines.number, lines.indent());
        rows.read(lines, row)?;
    }
    let grid = rows.finish(|message, help| {
        let text =
            if spec.square { width.to_string() } else { format!("{width} {height} {pieces}") };
        Whereabouts(*places).remark(0, 0, &text, message, help)
    })?;
    Ok(Map::from_grid(grid).expect("the header, the border and the letters have been checked"))
}

fn no_maps(lines: &Lines<impl Read>) -> ReadError {
    lines.error(0, "no maps were found".to_owned(), "check that this is the right file")
}

/// Skips any title, and reads the number of maps if the format begins with one.
fn read_opening(spec: &Spec, lines: &mut Lines<impl Read>) -> Result<Option<u64>, ReadError> {
    for skipped in 0.. {
        if !lines.advance()? {
            return Err(no_maps(lines));
        }
        if lines.text().contains(&0) {
            let help = "save the maps as ASCII, UTF-8 or UTF-16";
            return Err(lines.error(0, "this is not text that can be read".to_owned(), help));
        }
        if looks_like_data(spec, lines.text()) {
            break;
        }
        if skipped == LONGEST_ASIDE {
            return Err(no_maps(lines));
        }
        lines.note(Blemish::Title, lines.indent());
    }
    if spec.terminator.is_some() {
        lines.hold();
        return Ok(None);
    }
    read_numbers(lines, 1, "the number of maps").map(|[count, ..]| Some(count))
}

/// Skips any remark below the last map. Anything there that looks like a map is a `surplus`.
fn read_closing<R: Read>(
    spec: &Spec,
    lines: &mut Lines<R>,
    surplus: impl FnOnce(&Lines<R>) -> ReadError,
) -> Result<(), ReadError> {
    let mut skipped = 0;
    while lines.advance()? {
        // Numbers under a heading, or too few for a header, may be pasted answers. They are not a
        // map without rows to follow.
        let text = lines.text();
        let fills_header = spec.square || words(text).count() >= 3;
        if is_row(spec, text) || (skipped == 0 && fills_header && looks_like_data(spec, text)) {
            return Err(surplus(lines));
        }
        if skipped == LONGEST_ASIDE {
            let message = "too much text follows the last map".to_owned();
            return Err(lines.error(0, message, "remove all that is not a map"));
        }
        lines.note(Blemish::Trailer, lines.indent());
        skipped += 1;
    }
    Ok(())
}

/// Reads width, height and pieces from the current line, or `None` from a closing line.
fn read_header(spec: &Spec, lines: &mut Lines<impl Read>) -> Result<Option<[usize; 3]>, ReadError> {
    let numbers = if spec.square {
        let [side, ..] = read_numbers(lines, 1, "the side of a map")?;
        [side, side, *spec.pieces.end() as u64]
    } else {
        read_numbers(lines, 3, "a map's width, height and number of pieces")?
    };
    if spec.terminator.is_some() && numbers == [0; 3] {
        return Ok(None);
    }
    let header @ [width, height, pieces] = numbers.map(|n| n.try_into().unwrap_or(usize::MAX));
    let (what, range) = match check_header(spec, width, height, pieces) {
        Ok(()) => return Ok(Some(header)),
        Err(MapError::Pieces) => (format!("the number of {}s", spec.piece_noun), &spec.pieces),
        Err(_) => ("each side of a map".to_owned(), &spec.sides),
    };
    let message = format!("{what} must be from {} to {}", range.start(), range.end());
    Err(lines.error(0, message, "mend this header"))
}

/// Reads a line of `count` numbers, at most three. A huge number reads as the largest.
fn read_numbers(
    lines: &mut Lines<impl Read>,
    count: usize,
    what: &str,
) -> Result<[u64; 3], ReadError> {
    let text = lines.text();
    let (mut numbers, mut found, mut plain_length) = ([0u64; 3], 0, 0);
    for word in words(text) {
        if !word.iter().all(u8::is_ascii_digit) {
            let help = "check that the header is there, and that the map above has no extra row";
            return Err(lines.error(0, format!("expected {what}"), help));
        }
        let digit =
            |n: u64, &byte: &u8| n.saturating_mul(10).saturating_add(u64::from(byte - b'0'));
        let number = word.iter().fold(0, digit);
        if let Some(slot) = numbers.get_mut(found) {
            *slot = number;
        }
        plain_length += number.checked_ilog10().unwrap_or(0) as usize + 2;
        found += 1;
    }
    if found != count {
        let plural = if found == 1 { "" } else { "s" };
        let message = format!("expected {what}, but found {found} number{plural}");
        return Err(lines.error(0, message, "check that this is not the other problem's file"));
    }
    if plain_length != text.len() + 1 || text.iter().any(|&b| b != b' ' && !b.is_ascii_digit()) {
        lines.note(Blemish::NumberSpelling, lines.indent());
    }
    Ok(numbers)
}

fn words(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty())
}

/// Whether a line may be part of the maps, so that skipping it could hide a mistake.
fn looks_like_data(spec: &Spec, text: &[u8]) -> bool {
    let numeric =
        |byte: &u8| byte.is_ascii_digit() || byte.is_ascii_whitespace() || b"+-.,;".contains(byte);
    (text.iter().all(numeric) && text.iter().any(u8::is_ascii_digit)) || is_row(spec, text)
}

fn is_row(spec: &Spec, text: &[u8]) -> bool {
    let letters = [&spec.start_letters[..], &spec.goal_letters, &[b'#', b' ', spec.free]];
    text.len() >= *spec.sides.start()
        && text.iter().all(|byte| letters.iter().any(|letters| letters.contains(byte)))
}
