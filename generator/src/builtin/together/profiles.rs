//! The named kinds of map.
//!
//! Targets at random are mostly out of reach, so most profiles put them where a random series of
//! commands leaves the robots.

use arrayvec::ArrayVec;
use mazesmith_solver::internal::{CellSet, Grid, MapInside};
use mazesmith_solver::{Direction, Map, Together};

use crate::builtin::frame::Frame;
use crate::builtin::place::{place_farthest, scatter, take};
use crate::builtin::problem::Profile;
use crate::choices::Choices;

pub(super) static PROFILES: [Profile; 9] = [
    Profile::new("random", 10, random, "any valid map, with any number of obstacles"),
    Profile::new("open", 10, open, "at most a tenth of the squares are obstacles"),
    Profile::new("cluttered", 14, cluttered, "from a quarter to nearly half are obstacles"),
    Profile::new("maze", 10, maze, "connected passages one square wide"),
    Profile::new("row", 14, row, "the three robots begin side by side in a line"),
    Profile::new("regions", 6, regions, "the robots are not all in one region"),
    Profile::new("solvable", 20, solvable, "never trapped"),
    Profile::new("far", 10, far, "the targets are as many commands away as can be"),
    Profile::new(
        "trapped",
        6,
        trapped,
        "trapped, though a quarter of all positions can be reached",
    ),
];

fn board(frame: Frame) -> CellSet {
    CellSet::rectangle(frame.width, frame.height, 0)
}

/// A board with from `low` to `high` percent of obstacles. Each square draws a byte and the lowest
/// become obstacles, so one changed choice moves one obstacle.
pub(super) fn squares(choices: &mut dyn Choices, frame: Frame, low: usize, high: usize) -> CellSet {
    let area = frame.width * frame.height;
    let obstacles = choices.between((area * low).div_ceil(100), area * high / 100).min(area - 6);
    let mut heights = [0; 81];
    choices.fill(&mut heights[..area]);
    let mut cells: ArrayVec<_, 81> = heights.into_iter().zip(board(frame).iter()).collect();
    cells.select_nth_unstable(obstacles);
    cells[obstacles..].iter().map(|&(_, cell)| cell).collect()
}

/// Moves the targets to where the robots are after some random commands.
fn within_reach(choices: &mut dyn Choices, grid: Grid) -> Option<Grid> {
    let starts: CellSet = grid.starts.into_iter().collect();
    let (mut robots, mut targets) = (starts, None);
    let longest = if choices.chance(15) { 3 } else { 8 * grid.width };
    for _ in 0..choices.between(1, longest) {
        robots = obey(grid.open, robots, choices.below(4));
        targets = if (robots & starts).is_empty() { Some(robots) } else { targets };
    }
    let mut targets = targets?.iter();
    Some(Grid { goals: [targets.next()?, targets.next()?, targets.next()?], ..grid })
}

fn obey(open: CellSet, robots: CellSet, command: usize) -> CellSet {
    let (ahead, back) = (Direction::ALL[command], Direction::ALL[command ^ 1]);
    let held = (0..3).fold(CellSet::EMPTY, |held, _| robots - (open - held).shifted(back));
    held | (robots - held).shifted(ahead)
}

/// The grid with reachable targets, most times, and otherwise as it is.
fn mostly_solvable(choices: &mut dyn Choices, grid: Grid) -> Grid {
    if choices.chance(85) { within_reach(choices, grid).unwrap_or(grid) } else { grid }
}

pub(super) fn scattered(
    choices: &mut dyn Choices,
    frame: Frame,
    low: usize,
    high: usize,
) -> Option<Grid> {
    let open = squares(choices, frame, low, high);
    scatter(choices, frame, open, open)
}

fn random(choices: &mut dyn Choices, frame: Frame) -> Option<Grid> {
    let most = if choices.chance(20) { 100 } else { 40 };
    scattered(choices, frame, 0, most)
}

fn open(choices: &mut dyn Choices, frame: Frame) -> Option<Grid> {
    scattered(choices, frame, 0, 10).map(|grid| mostly_solvable(choices, grid))
}

fn cluttered(choices: &mut dyn Choices, frame: Frame) -> Option<Grid> {
    scattered(choices, frame, 25, 45).map(|grid| mostly_solvable(choices, grid))
}

/// Opens squares with just one open neighbour, next to the last one for as long as it can.
fn maze(choices: &mut dyn Choices, frame: Frame) -> Option<Grid> {
    let mut open = CellSet::of(choices.cell(board(frame))?);
    let mut last = open;
    loop {
        let [up, down, left, right] = Direction::ALL.map(|direction| open.shifted(direction));
        let twice = (up & down) | (left & right) | ((up | down) & (left | right));
        let buds = (open.neighbours() & board(frame)) - twice - open;
        let onward = buds & last.neighbours();
        let Some(cell) = choices.cell(if onward.is_empty() { buds } else { onward }) else { break };
        open.insert(cell);
        last = CellSet::of(cell);
    }
    scatter(choices, frame, open, open).map(|grid| mostly_solvable(choices, grid))
}

fn row(choices: &mut dyn Choices, frame: Frame) -> Option<Grid> {
    let open = squares(choices, frame, 0, 35);
    let way = [Direction::Down, Direction::Right][choices.below(2)];
    let last = choices.cell(open & open.shifted(way) & open.shifted(way).shifted(way))?;
    let middle = last.neighbour(Direction::ALL[way as usize ^ 1])?;
    let mut starts = [last, middle, middle.neighbour(Direction::ALL[way as usize ^ 1])?];
    choices.shuffle(&mut starts);
    let mut rest = open - starts.into_iter().collect();
    let goals = [take(choices, &mut rest)?, take(choices, &mut rest)?, take(choices, &mut rest)?];
    Some(mostly_solvable(
        choices,
        Grid { starts, goals, ..Grid::new(frame.width, frame.height, 3, open) },
    ))
}

/// Cuts the board along a row, a column or a diagonal.
fn regions(choices: &mut dyn Choices, frame: Frame) -> Option<Grid> {
    let open = squares(choices, frame, 0, 20);
    let (down, across) = [(1, 0), (0, 1), (1, 1)][choices.below(3)];
    let line = choices.between(1, (down + across) * (frame.width - 1) - 1);
    let open =
        open.iter().filter(|cell| cell.row() * down + cell.column() * across != line).collect();
    let grid = scatter(choices, frame, open, open)?;
    let region = open.region(grid.starts[0]);
    grid.starts.iter().any(|&robot| !region.contains(robot)).then(|| mostly_solvable(choices, grid))
}

fn solvable(choices: &mut dyn Choices, frame: Frame) -> Option<Grid> {
    scattered(choices, frame, 0, 35).and_then(|grid| within_reach(choices, grid))
}

fn far(choices: &mut dyn Choices, frame: Frame) -> Option<Grid> {
    place_farthest::<Together>(&scattered(choices, frame, 5, 35)?)
}

fn trapped(choices: &mut dyn Choices, frame: Frame) -> Option<Grid> {
    let grid = scattered(choices, frame, 3, 20)?;
    let map = Map::<Together>::from_grid(grid).ok()?;
    (map.solve().is_none() && map.states() * 4 >= map.state_bound()).then_some(grid)
}
