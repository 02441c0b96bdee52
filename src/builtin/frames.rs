//! Maps and routes as text, in the judge's own notation.

use anstyle::{AnsiColor, Style};
use itertools::Itertools;
use mazesmith_judge::builtin::Catalogued;
use mazesmith_solver::internal::CellInside;
use mazesmith_solver::{Cell, Map};

use crate::builtin::story::Story;
use crate::terminal::{self, BAD, BOLD, wrapped};

const GAP: usize = 3;
const WALL: Style = Style::new().dimmed();
const PIECES: [AnsiColor; 3] = [AnsiColor::Cyan, AnsiColor::Yellow, AnsiColor::Magenta];

/// A line of a frame, and the number of columns that it takes.
type Line = (String, usize);

/// The map's header and rows, indented.
pub(crate) fn draw_map<P: Catalogued>(map: &Map<P>) -> String {
    let header = map.to_string().lines().next().unwrap_or_default().to_owned();
    let rows = rows(map, map.starts()).map(|(row, _)| row);
    [header].into_iter().chain(rows).map(|line| format!("    {line}\n")).collect()
}

/// The story's summary, then its frames side by side, as many to a band as fit.
pub(crate) fn draw_story<P: Catalogued>(story: &Story<P>) -> String {
    let frame = |steps: usize| -> Vec<Line> {
        let line = |style: Style, text: String| (format!("{style}{text}{style:#}"), text.len());
        let heading = line(if story.is_foul(steps) { BAD } else { BOLD }, story.moment(steps));
        let phrases = story.phrases(steps).into_iter().map(|phrase| line(Style::new(), phrase));
        let mark = story.is_foul(steps).then(|| line(BAD, "ILLEGAL".to_owned()));
        [heading]
            .into_iter()
            .chain(rows(&story.map, story.route.position(steps)))
            .chain(phrases)
            .chain(mark)
            .collect()
    };
    let frames = (0..=story.route.steps()).map(frame).collect_vec();
    let pitch = GAP + frames.iter().flatten().map(|&(_, columns)| columns).max().unwrap_or(0);

    let mut text: String = story.summary.iter().map(|sentence| wrapped(sentence, "")).collect();
    for band in frames.chunks(((terminal::width() + GAP) / pitch).max(1)) {
        text.push('\n');
        for index in 0..band.iter().map(Vec::len).max().unwrap_or(0) {
            let padded = band.iter().map(|frame| match frame.get(index) {
                Some((line, columns)) => format!("{line}{}", " ".repeat(pitch - columns)),
                None => " ".repeat(pitch),
            });
            text = text + padded.collect::<String>().trim_end() + "\n";
        }
    }
    text
}

/// The map with the pieces on those cells. A piece hides a goal, and `*` is several pieces.
fn rows<P: Catalogued>(map: &Map<P>, pieces: &[Cell]) -> impl Iterator<Item = Line> {
    let spec = P::default().spec();
    let draw = move |cell: Cell| {
        let (style, letter) = match pieces.iter().positions(|&at| at == cell).at_most_one() {
            Err(_) => (BAD, b'*'),
            Ok(Some(piece)) => {
                (PIECES[piece].on_default().bold().invert(), spec.start_letters[piece])
            }
            Ok(None) => match map.goals().iter().position(|&goal| goal == cell) {
                Some(_) if spec.interchangeable => (BOLD, spec.goal_letters[0]),
                Some(goal) => (PIECES[goal].on_default(), spec.goal_letters[goal]),
                None if map.is_open(cell) => (Style::new(), spec.free),
                None => (WALL, b'#'),
            },
        };
        format!("{style}{}{style:#}", char::from(letter))
    };
    (0..map.height()).map(move |row| {
        ((0..map.width()).map(|column| draw(Cell::at(row, column))).collect(), map.width())
    })
}
