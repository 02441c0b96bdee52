//! Climbs towards extreme maps that keep the rules.

use std::convert::Infallible;

use mazesmith_generator::Shape;
use mazesmith_generator::internal::{
    Choices, Climb, Find, GeneratorInside, GridClimb, GridSearch, Objective, Symmetry, anneal,
    place_farthest,
};
use mazesmith_solver::Map;
use mazesmith_solver::internal::{CellSet, Grid, MapInside};

use super::{Header, Niche, Ruled};
use crate::builtin::Catalogued;
use crate::harden::Search;

/// The steps of a round that walks, and the most states that it may search in all.
const WALK: u64 = 3000;
const WORK: u64 = 300_000_000;
/// The most steps of a round that is not the user's own search.
const BRIEF: u64 = 120_000;

/// One attempt at a valid map with the same header that differs a little.
pub(super) fn step<P: Catalogued>(map: &Map<P>, choices: &mut dyn Choices) -> Option<Map<P>> {
    let mut grid = *map.grid();
    let inside = CellSet::rectangle(grid.width, grid.height, P::default().spec().border);
    let (letters, letter) = (grid.letters().collect::<CellSet>(), choices.below(2 * grid.pieces));
    match choices.below(12) {
        0 => grid = *Symmetry::scramble(map, choices).grid(),
        1 => grid = place_farthest::<P>(&grid)?,
        2 | 3 => *grid.letter_mut(letter) = choices.cell(grid.open - letters)?,
        4 | 5 => {
            let beside = CellSet::of(*grid.letter_mut(letter)).neighbours();
            *grid.letter_mut(letter) = choices.cell((beside & grid.open) - letters)?;
        }
        kind => {
            // A cell opens, or one closes, or both. Few cells can, so each gets some tries.
            for opens in [[true].as_slice(), &[false], &[false, true]][kind % 3] {
                let cells = if *opens { inside - grid.open } else { grid.open - letters };
                grid = (0..12).find_map(|_| {
                    let cell = CellSet::of(choices.cell(cells)?);
                    let open = if *opens { grid.open | cell } else { grid.open - cell };
                    let changed = Grid { open, ..grid };
                    P::default().layout_violations(&changed).is_empty().then_some(changed)
                })?;
            }
        }
    }
    Map::from_grid(grid).ok().filter(|next| Header::of(next) == Header::of(map) && next.is_valid())
}

/// A search in one niche. The problem's own climbs know no further rules, so where those are about
/// more than the header, every other round is a walk through maps that keep them.
pub(in crate::builtin) struct Ascent<'a, P: Catalogued> {
    ruled: &'a Ruled<P>,
    niche: &'a Niche<P>,
    own: GridSearch<P>,
    /// Whether no map is known yet, since the rules ask for a longer answer than chance gives.
    is_seeking: bool,
}

impl<'a, P: Catalogued> Ascent<'a, P> {
    pub(in crate::builtin) fn new(
        ruled: &'a Ruled<P>,
        niche: &'a Niche<P>,
        objective: Objective,
    ) -> Self {
        let own = GridSearch::new(ruled.problem, objective, &niche.header.narrowing(&Shape::new()));
        Ascent { ruled, niche, own: own.expect("a niche has a generator"), is_seeking: false }
    }

    pub(super) fn towards_rules(ruled: &'a Ruled<P>, niche: &'a Niche<P>) -> Self {
        Ascent { is_seeking: true, ..Ascent::new(ruled, niche, Objective::Answer) }
    }

    fn walks(&self, round: u64) -> bool {
        round % 2 == 1 && (self.ruled.minds_cells || self.ruled.rules.minds_answer())
    }

    fn round(&self, round: u64) -> RuledClimb<'_, P> {
        let own = (!self.walks(round)).then(|| self.own.climb(round / 2 + round % 2));
        RuledClimb { ascent: self, own, attempts: 0 }
    }

    /// The best of two short rounds.
    pub(super) fn brief(&self, choices: &mut dyn Choices) -> Option<Map<P>> {
        let finds = (0..2).filter_map(|round| {
            let steps = (self.steps(round) / if self.walks(round) { 2 } else { 6 }).min(BRIEF);
            let Ok(find) = anneal(&mut self.round(round), steps, choices, &|_| false);
            find
        });
        finds.max_by_key(|find| find.value).map(|find| find.map)
    }
}

impl<P: Catalogued> Search for Ascent<'_, P> {
    type Map = Map<P>;

    fn steps(&self, round: u64) -> u64 {
        match self.walks(round) {
            true => (WORK / self.niche.header.effort::<P>()).clamp(WALK / 6, WALK),
            false => self.own.steps(round / 2 + round % 2),
        }
    }

    fn climb(&self, round: u64) -> impl Climb<Map = Self::Map, Error: Into<anyhow::Error>> {
        self.round(round)
    }

    fn is_unbeatable(&self, find: &Find<Self::Map>) -> bool {
        self.own.is_unbeatable(find)
    }
}

struct RuledClimb<'a, P: Catalogued> {
    ascent: &'a Ascent<'a, P>,
    /// The problem's own climb, unless this round walks.
    own: Option<GridClimb<P>>,
    /// How many states could not be finished. The annealer would try thousands.
    attempts: usize,
}

impl<P: Catalogued> RuledClimb<'_, P> {
    fn may_visit(&self, map: &Map<P>) -> bool {
        let Ascent { ruled, is_seeking, .. } = self.ascent;
        if *is_seeking { ruled.check_layout(map).is_ok() } else { ruled.suits(map) }
    }
}

impl<P: Catalogued> Climb for RuledClimb<'_, P> {
    type State = Grid;
    type Map = Map<P>;
    type Error = Infallible;

    fn start(&mut self, choices: &mut dyn Choices) -> Result<Option<Grid>, Infallible> {
        let Ascent { ruled, niche, is_seeking, .. } = self.ascent;
        if self.attempts > 2 {
            return Ok(None);
        }
        let map = match &mut self.own {
            Some(own) => return own.start(choices),
            None if *is_seeking => {
                let mut maps = (0..200).map(|_| niche.generator.draw(choices));
                maps.find(|map| ruled.check_layout(map).is_ok())
            }
            None => ruled.draw(niche, &niche.generator, choices).ok(),
        };
        self.attempts += usize::from(map.is_none());
        Ok(map.map(|map| *map.grid()))
    }

    fn change(&mut self, grid: &Grid, choices: &mut dyn Choices) -> Option<Grid> {
        if let Some(own) = &mut self.own {
            return own.change(grid, choices);
        }
        let next = step(&Map::from_grid(*grid).ok()?, choices)?;
        self.may_visit(&next).then(|| *next.grid())
    }

    fn score(&mut self, grid: &Grid) -> Result<u64, Infallible> {
        match &mut self.own {
            Some(own) => own.score(grid),
            None => Ok(Map::from_grid(*grid).map_or(0, |map| self.ascent.own.value(&map))),
        }
    }

    fn finish(
        &mut self,
        grid: &Grid,
        choices: &mut dyn Choices,
    ) -> Result<Option<Find<Map<P>>>, Infallible> {
        let Ascent { ruled, own: search, .. } = self.ascent;
        let map = match &mut self.own {
            Some(own) => own.finish(grid, choices)?.map(|find| find.map),
            None => Map::from_grid(*grid).ok(),
        };
        self.attempts += 1;
        let map = map.and_then(|map| ruled.fit(map, choices).ok());
        Ok(map.map(|map| Find { map, value: search.value(&map).into() }))
    }

    fn temperature(&self) -> [u64; 2] {
        self.own.as_ref().map_or([100, 20], Climb::temperature)
    }
}
