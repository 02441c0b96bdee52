//! Guesses which symbols are walls, floor and marks, and the rules on them.

use itertools::Itertools;

use super::draft::{Draft, quoted, roomy};
use super::layout::SampleCase;

const FLOORS: &[u8] = b". 0_-";
const WALLS: &[u8] = b"#*X1x@%+W";
/// More kinds of cell than this, with no usual floor, are letters or weights, and not marks.
const MOST_KINDS: usize = 4;

impl Draft<'_> {
    /// Sets the keys, and adds the rule on a matrix's weights if it has any.
    pub(super) fn sort_symbols(&mut self) {
        let counts = self.cases.iter().flat_map(|case| &case.rows).flatten().copied().counts();
        let seen: Vec<_> = counts.keys().copied().sorted().collect();
        let (least, most) = (seen[0], seen[seen.len() - 1]);
        let among = |usual: &[u8], taken: Option<i64>| {
            usual
                .iter()
                .map(|&byte| i64::from(byte))
                .find(|s| seen.contains(s) && Some(*s) != taken)
        };
        let (floor, wall) = if self.is_matrix && (least < -1 || most > 2) {
            let has_walls = least == -1;
            self.keys.wall.extend(has_walls.then_some(-1));
            let low = if has_walls { 0 } else { least.min(1) };
            let high = if most <= 9 { 9 } else { roomy(most, 10) };
            return self
                .guessed(format!("{low} <= cell <= {high}"), "the bounds of the matrix's numbers");
        } else if self.is_matrix {
            self.keys.floor.push(0);
            (Some(0), [-1, 1].into_iter().find(|wall| seen.contains(wall)))
        } else {
            let is_plain = |symbol: &i64| (*symbol as u8).is_ascii_alphanumeric();
            if seen.len() > MOST_KINDS && seen.iter().all(is_plain) {
                self.keys.floor = seen;
                return;
            }
            let commonest =
                seen.iter().copied().filter(|&s| s != i64::from(b'#')).max_by_key(|s| counts[s]);
            let has_hash = seen.contains(&b'#'.into());
            // A small maze may be all walls and marks.
            let floor =
                among(FLOORS, None).or(if has_hash { Some(b'.'.into()) } else { commonest });
            self.keys.floor.extend(floor);
            (
                floor,
                among(WALLS, floor).filter(|wall| {
                    has_hash
                        || seen.len() == 2
                        || counts[wall] > 3 * self.cases.len()
                        || !is_plain(wall)
                }),
            )
        };
        self.keys.wall.extend(wall);
        self.keys.marks = seen.into_iter().filter(|&s| ![floor, wall].contains(&Some(s))).collect();
    }

    /// The symbols as a rule has them, if it can.
    pub(super) fn spelled(&self, symbols: &[i64]) -> Option<String> {
        match symbols {
            [only] if self.is_matrix => Some(only.to_string()),
            _ if self.is_matrix => Some(format!("{symbols:?}")),
            _ => quoted(&symbols.iter().map(|&code| char::from(code as u8)).collect::<String>()),
        }
    }

    /// The `k` and the letters, if the case holds the first `k` letters once each.
    fn lettered(&self) -> Option<(usize, Vec<i64>)> {
        let letters: Vec<_> = (self.keys.marks.iter().copied())
            .filter(|&s| (s as u8).is_ascii_alphabetic())
            .collect();
        let counts_them = |&item: &usize| {
            let holds = |case: &SampleCase, letter: i64| {
                case.numbers(item).all(|k| case.count(letter) == usize::from(k >= rank(letter)))
            };
            let most = self.cases.iter().flat_map(|case| case.numbers(item)).max();
            most == letters.iter().copied().map(rank).max()
                && self.cases.iter().all(|case| letters.iter().all(|&letter| holds(case, letter)))
        };
        let has_pairs =
            letters.len() > 1 && letters.iter().all(|letter| letters.contains(&(letter ^ 32)));
        let item = self
            .free_numbers()
            .into_iter()
            .find(counts_them)
            .filter(|_| has_pairs && !self.is_matrix)?;
        Some((item, letters))
    }

    pub(super) fn count_marks(&mut self) {
        let mut marks = self.keys.marks.clone();
        if let Some((item, letters)) = self.lettered() {
            let (name, most) = (self.names[item].clone(), letters.len() / 2);
            self.guessed(format!("1 <= {name} <= {most}"), &format!("the bounds of {name}"));
            for k in 1..=most as u8 {
                let (small, capital) = (char::from(b'a' + k - 1), char::from(b'A' + k - 1));
                let count = if k == 1 { "1".to_owned() } else { format!("min(1, {name} / {k})") };
                let rule = format!("count('{small}'), count('{capital}') == {count}");
                self.guessed(rule, &format!("whether {name} is the number of letters"));
            }
            self.settled.push(item);
            marks.retain(|mark| !letters.contains(mark));
        }
        for mark in marks {
            let Some(symbol) = self.spelled(&[mark]) else { continue };
            let counts: Vec<_> = self.cases.iter().map(|case| case.count(mark) as i64).collect();
            let values = |item: usize| self.cases.iter().flat_map(move |case| case.numbers(item));
            let stated = self
                .free_numbers()
                .into_iter()
                .find(|&item| values(item).eq(counts.iter().copied()));
            let doubt = format!("how many {symbol} a map may hold");
            match (stated, counts.iter().all_equal_value()) {
                (Some(item), _) if counts.iter().any(|&count| count > 1) => {
                    self.settled.push(item);
                    let least = counts.iter().min().map_or(1, |&least| least.min(1));
                    self.guessed(
                        format!("{least} <= {} == count({symbol})", self.names[item]),
                        &doubt,
                    );
                }
                (_, Ok(count @ 1..=3)) if !self.is_matrix => {
                    self.guessed(format!("count({symbol}) == {count}"), &doubt)
                }
                _ => self.suggested(format!("count({symbol}) >= 1"), &doubt),
            }
        }
    }

    pub(super) fn look_at_walls(&mut self) {
        let Some(wall) = self.keys.wall.first().copied() else { return };
        let is_walled = |case: &SampleCase| {
            let (rows, width) = (&case.rows, case.rows[0].len());
            let sides = rows.iter().flat_map(|row| [&row[0], &row[width - 1]]);
            rows.len().min(width) > 2
                && sides.chain(&rows[0]).chain(&rows[rows.len() - 1]).all(|&cell| cell == wall)
        };
        if let Some(wall) = self.spelled(&[wall]).filter(|_| self.cases.iter().all(is_walled)) {
            self.guessed(format!("border in {wall}"), "whether the border is always wall");
        }
        self.suggested("connected(open)".to_owned(), "whether all open cells must be joined");
    }
}

/// A letter's place in the alphabet, from 1.
fn rank(letter: i64) -> i64 {
    letter % 32
}
