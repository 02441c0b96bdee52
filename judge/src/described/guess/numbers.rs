//! Names the items of a case, and guesses their rules.

use itertools::Itertools;

use super::draft::{Draft, quoted, roomy};
use super::layout::{Piece, Repeat, SampleCase, SizeGuess};

/// The greatest side that is guessed, unless the sample has a greater. Its square is the limit.
const WIDEST: i64 = 5000;

impl Draft<'_> {
    fn values(&self, item: usize) -> impl Iterator<Item = i64> {
        self.cases.iter().flat_map(move |case| case.numbers(item))
    }

    /// The cells that two items name, in each case and record, if all are in the grid.
    fn cells_at(&self, row: usize, origin: i64) -> Option<Vec<i64>> {
        let of_case = |case: &SampleCase| -> Vec<Option<i64>> {
            let index = |value: i64| usize::try_from(value.checked_sub(origin)?).ok();
            let cell = |(r, c)| case.rows.get(index(r)?)?.get(index(c)?).copied();
            case.numbers(row).zip(case.numbers(row + 1)).map(cell).collect()
        };
        self.cases.iter().flat_map(of_case).collect()
    }

    /// Takes for a point each pair of unused numbers that always names a cell.
    pub(super) fn find_points(&mut self) {
        let items = self.layout.items();
        let is_free = |item: &usize| !items[*item].0 && !self.layout.uses(*item);
        let with_origin = |origin| {
            let mut points = Vec::new();
            for (_, line) in &(0..items.len()).chunk_by(|&item| items[item].1) {
                let line: Vec<_> = line.collect();
                let free: Vec<_> = line.iter().copied().filter(is_free).collect();
                // Numbers beside the sizes are more often counts and budgets.
                if line.iter().any(|&item| self.layout.uses(item)) && free.len() < 4 {
                    continue;
                }
                let pairs = free.into_iter().tuples().filter(|&(row, column)| column == row + 1);
                points.extend(
                    pairs.map(|(row, _)| row).filter(|&row| self.cells_at(row, origin).is_some()),
                );
            }
            points
        };
        let (from_one, from_zero) = (with_origin(1), with_origin(0));
        // A later pair that holds a 0 is no reason to count the first from 0.
        let counts_from_zero =
            from_zero.first().is_some_and(|first| from_one.first().is_none_or(|own| first < own))
                || (from_zero.len() > from_one.len()
                    && from_zero.iter().all(|&row| self.layout.is_listed(row)));
        (self.origin, self.points) = if counts_from_zero { (0, from_zero) } else { (1, from_one) };
        self.settled = self.points.iter().flat_map(|&row| [row, row + 1]).collect();
    }

    pub(super) fn name_items(&mut self) {
        let mut taken: Vec<String> = Vec::new();
        for (item, (is_word, _)) in self.layout.items().into_iter().enumerate() {
            let point = self.points.iter().position(|&row| item == row || item == row + 1);
            let is_width_first = matches!((self.rows, self.columns), (SizeGuess::Item(h), SizeGuess::Item(w)) if w < h);
            let wishes: &[&str] = match SizeGuess::Item(item) {
                own if own == self.rows => {
                    if is_width_first {
                        &["h"]
                    } else {
                        &["n"]
                    }
                }
                own if own == self.columns => {
                    if is_width_first {
                        &["w"]
                    } else {
                        &["m"]
                    }
                }
                _ if self.layout.uses(item) => &["q", "p"],
                _ if is_word => &["s"],
                _ => &["k", "x", "y", "z", "a", "b", "d", "e"],
            };
            let name = match point {
                Some(index) => {
                    let letter = if self.points[index] == item { "r" } else { "c" };
                    if self.points.len() == 1 {
                        letter.to_owned()
                    } else {
                        format!("{letter}{}", index + 1)
                    }
                }
                None => {
                    let numbered = (2..).map(|number| format!("{}{number}", wishes[0]));
                    let mut all = wishes.iter().map(|&wish| wish.to_owned()).chain(numbered);
                    all.find(|name| !taken.contains(name)).unwrap_or_default()
                }
            };
            taken.push(name);
        }
        self.names = taken;
    }

    /// The numbers that are read once in a case, and have no rule or use yet.
    pub(super) fn free_numbers(&self) -> Vec<usize> {
        let (items, layout) = (self.layout.items(), self.layout);
        let is_taken =
            |item| layout.uses(item) || layout.is_listed(item) || self.settled.contains(&item);
        (0..items.len()).filter(|&item| !items[item].0 && !is_taken(item)).collect()
    }

    pub(super) fn bound_sizes(&mut self) {
        let most = roomy(self.cases.len() as i64, 10);
        match self.layout.cases {
            Some(Repeat::Counted(_)) => {
                self.guessed(format!("1 <= t <= {most}"), "the most cases in a file")
            }
            Some(_) => self.guessed(format!("cases <= {most}"), "the most cases in a file"),
            None => {}
        }
        let sizes = [self.rows, self.columns].into_iter().filter_map(|size| match size {
            SizeGuess::Item(item) => Some(item),
            SizeGuess::Fixed(_) => None,
        });
        let sizes: Vec<_> = sizes.sorted().dedup().collect();
        let greatest = |item: &usize| self.values(*item).max().unwrap_or(1);
        let bounds = match sizes.iter().map(greatest).max() {
            None => Vec::new(),
            Some(side @ ..=WIDEST) => {
                vec![(
                    sizes.iter().map(|&item| &self.names[item]).join(", "),
                    roomy(side, 100).min(WIDEST),
                )]
            }
            Some(_) => {
                sizes.iter().map(|item| (self.names[*item].clone(), greatest(item))).collect()
            }
        };
        for (names, most) in bounds {
            self.guessed(format!("1 <= {names} <= {most}"), &format!("the bounds of {names}"));
        }
        self.settled.extend(sizes);
    }

    pub(super) fn place_points(&mut self) {
        let pair =
            |draft: &Self, row: usize| format!("{}, {}", draft.names[row], draft.names[row + 1]);
        for row in self.points.clone() {
            let held = self.cells_at(row, self.origin).unwrap_or_default();
            let is_query = self.layout.is_listed(row);
            let meets_wall = held.iter().any(|cell| self.keys.wall.contains(cell));
            let on_floor = !is_query && held.iter().all(|cell| self.keys.floor.contains(cell));
            let (names, doubt) = (
                pair(self, row),
                format!("whether {} is a cell, and what it may hold", pair(self, row)),
            );
            let everything = [&self.keys.floor[..], &self.keys.wall, &self.keys.marks].concat();
            let symbols = match (meets_wall, on_floor) {
                (true, _) => self.spelled(&everything).filter(|_| !self.keys.floor.is_empty()),
                (_, true) => self.spelled(&self.keys.floor),
                _ => Some("open".to_owned()),
            };
            match symbols {
                Some(symbols) => self.guessed(format!("cell({names}) in {symbols}"), &doubt),
                None => {
                    for (item, size) in [(row, self.rows), (row + 1, self.columns)] {
                        let sign = if self.origin == 0 { "<" } else { "<=" };
                        let rule = format!(
                            "{} <= {} {sign} {}",
                            self.origin,
                            self.names[item],
                            self.size(size)
                        );
                        self.guessed(rule, &doubt);
                    }
                }
            }
        }
        let items = self.layout.items();
        for (a, b) in self.points.clone().into_iter().tuple_windows() {
            let is_ordered =
                |offset| self.values(a + offset).zip(self.values(b + offset)).all(|(a, b)| a <= b);
            let is_box = items[a].1 == items[b].1
                && self.layout.is_listed(a)
                && is_ordered(0)
                && is_ordered(1);
            for offset in (0..2).filter(|_| is_box) {
                let rule = format!("{} <= {}", self.names[a + offset], self.names[b + offset]);
                self.guessed(rule, "whether the two corners are always in order");
            }
            if !self.layout.is_listed(a) && !self.layout.is_listed(b) {
                let rule = format!("distinct(({}), ({}))", pair(self, a), pair(self, b));
                self.suggested(rule, "whether the points may be the same");
            }
        }
    }

    pub(super) fn bound_the_rest(&mut self) {
        for (item, (is_word, _)) in self.layout.items().into_iter().enumerate() {
            if is_word {
                self.bound_word(item);
            }
        }
        for (item, (is_word, piece)) in self.layout.items().into_iter().enumerate() {
            if is_word || self.settled.contains(&item) {
                continue;
            }
            let (least, most) = self.values(item).minmax().into_option().unwrap_or((1, 1));
            let low = if least < 0 { -roomy(least.saturating_neg(), 100) } else { least.min(1) };
            let name = self.names[item].clone();
            let whose = if matches!(self.layout.pieces[piece], Piece::List(..)) {
                " in each record"
            } else {
                ""
            };
            let rule = format!("{} <= {name} <= {}", low.min(least), roomy(most, 100));
            self.guessed(rule, &format!("the bounds of {name}{whose}"));
        }
    }

    fn bound_word(&mut self, item: usize) {
        let name = self.names[item].clone();
        let words: Vec<_> = self.cases.iter().flat_map(|case| &case.items[item]).collect();
        let lengths: Vec<_> = words.iter().map(|word| word.chars().count() as i64).collect();
        let seen: String = words.iter().flat_map(|word| word.chars()).unique().sorted().collect();
        let states_it = |&other: &usize| self.values(other).eq(lengths.iter().copied());
        let stated = self
            .free_numbers()
            .into_iter()
            .find(states_it)
            .filter(|_| !self.layout.is_listed(item));
        let longest = lengths.iter().copied().max().unwrap_or(1);
        let rule = match stated {
            Some(other) => format!("len({name}) == {}", self.names[other]),
            None if longest == 1 && words.len() > 1 => format!("len({name}) == 1"),
            None => format!("1 <= len({name}) <= {}", roomy(longest, 100)),
        };
        self.guessed(rule, &format!("the length of {name}"));
        let usual = ["LRUD", "NSEW", "lrud", "<>^v"]
            .into_iter()
            .find(|all| seen.chars().all(|c| all.contains(c)));
        if let Some(characters) =
            quoted(usual.unwrap_or(&seen)).filter(|_| seen.is_ascii() && !seen.is_empty())
        {
            self.guessed(format!("{name} in {characters}"), &format!("the characters of {name}"));
        }
    }
}
