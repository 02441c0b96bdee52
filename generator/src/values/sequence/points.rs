//! The shapes of points in a plane.

use super::{cycled, shuffled, spread};
use crate::choices::Choices;
use crate::dice::pick;
use crate::values::catalog::{Catalog, RANDOM, entry};
use crate::values::number::up_to;

/// Where points go: each coordinate is a rank from 0 to its top. A shape may pass the top a little.
pub(crate) struct Plane<'a> {
    /// How many points there are: at least one.
    pub(crate) len: usize,
    pub(crate) tops: [u64; 2],
    pub(crate) choices: &'a mut dyn Choices,
}

type Points = Vec<[u64; 2]>;

pub(crate) const POINTS: Catalog<fn(&mut Plane) -> Points> = Catalog(&[
    entry("corners", 8, corners, "in the corners"),
    entry("upright-line", 5, |plane| line(plane, [0, 1]), "on an upright line"),
    entry(RANDOM, 45, |plane| (0..plane.len).map(|_| plane.any()).collect(), "random"),
    entry("circle", 6, circle, "on a circle"),
    entry("level-line", 5, |plane| line(plane, [1, 0]), "on a level line"),
    entry("point-lattice", 7, lattice, "on a lattice"),
    entry("two-clusters", 5, two_clusters, "in two far clusters"),
    entry("slanted-line", 8, slanted_line, "on a slanted line"),
    entry("close-pairs", 5, close_pairs, "in close pairs"),
    entry("parabola", 3, parabola, "on a parabola"),
    entry("frame", 3, frame, "on the sides of a rectangle"),
]);

impl Plane<'_> {
    fn any(&mut self) -> [u64; 2] {
        self.tops.map(|top| up_to(self.choices, top))
    }

    /// A point within `reach` of a corner, where `true` is the far side.
    fn near(&mut self, corner: [bool; 2], reach: u64) -> [u64; 2] {
        [0, 1].map(|axis| {
            let inset = up_to(self.choices, reach.min(self.tops[axis]));
            if corner[axis] { self.tops[axis] - inset } else { inset }
        })
    }

    /// Mostly shuffled, and now and then mirrored.
    fn finished(&mut self, mut points: Points) -> Points {
        if self.choices.chance(50) {
            points.iter_mut().for_each(|point| point[1] = self.tops[1].saturating_sub(point[1]));
        }
        if self.choices.chance(65) { shuffled(points, self.choices) } else { points }
    }
}

fn corners(plane: &mut Plane) -> Points {
    let reach = pick(plane.choices, &[0, 1, plane.len.isqrt() as u64]);
    let corner = |place: usize| [place % 2 == 1, matches!(place % 4, 1 | 2)];
    let points = (0..plane.len).map(|place| plane.near(corner(place), reach)).collect();
    plane.finished(points)
}

/// Points that are whole steps of that slope apart.
fn line(plane: &mut Plane, slope: [u64; 2]) -> Points {
    let room = [0, 1]
        .into_iter()
        .filter_map(|axis| plane.tops[axis].checked_div(slope[axis]))
        .min()
        .unwrap_or(0);
    let start = [0, 1].map(|axis| up_to(plane.choices, plane.tops[axis] - room * slope[axis]));
    let is_regular = plane.choices.chance(60);
    let mut point = |place| {
        let steps =
            if is_regular { spread(place, plane.len, room) } else { up_to(plane.choices, room) };
        [0, 1].map(|axis| start[axis] + steps * slope[axis])
    };
    let points = (0..plane.len).map(&mut point).collect();
    plane.finished(points)
}

fn slanted_line(plane: &mut Plane) -> Points {
    let steep = plane.tops.map(|top| up_to(plane.choices, top / plane.len as u64).max(1));
    let slope = pick(plane.choices, &[[1, 1], [1, 1], [1, 2], [3, 2], steep]);
    line(plane, slope)
}

/// In the order in which one walks round it.
fn circle(plane: &mut Plane) -> Points {
    let (radius, half) = (plane.tops[0].min(plane.tops[1]) / 2, plane.len.div_ceil(2));
    let point = |place: usize| {
        let along = spread(place % half, half + 1, 2 * radius);
        let height = (u128::from(along) * u128::from(2 * radius - along)).isqrt() as u64;
        if place < half { [along, radius - height] } else { [2 * radius - along, radius + height] }
    };
    let points = (0..plane.len).map(point).collect();
    plane.finished(points)
}

fn lattice(plane: &mut Plane) -> Points {
    let side = (plane.len - 1).isqrt() + 1;
    let widest = (plane.tops[0].min(plane.tops[1]) / (side.max(2) as u64 - 1)).max(1);
    // With unequal steps, the nearest points are far apart in the order of one coordinate.
    let steps = pick(plane.choices, &[[1, 1], [widest; 2], [1, widest], [1, widest], [widest, 1]]);
    let points = (0..plane.len)
        .map(|place| [(place / side) as u64 * steps[0], (place % side) as u64 * steps[1]])
        .collect();
    plane.finished(points)
}

fn two_clusters(plane: &mut Plane) -> Points {
    let reach = pick(plane.choices, &[plane.len.isqrt() as u64, plane.tops[0] / 100]);
    let points = (0..plane.len).map(|place| plane.near([place % 2 == 1; 2], reach)).collect();
    plane.finished(points)
}

fn close_pairs(plane: &mut Plane) -> Points {
    let half = plane.len.div_ceil(2);
    let mut points = cycled(&(0..half).map(|_| plane.any()).collect::<Points>(), plane.len);
    points[half..]
        .iter_mut()
        .flatten()
        .for_each(|it| *it = it.saturating_add_signed(plane.choices.below(3) as i64 - 1));
    plane.finished(points)
}

/// No three of them are on a line, as far as there is room.
fn parabola(plane: &mut Plane) -> Points {
    let room = plane.tops[0].min(plane.tops[1].isqrt());
    let points =
        (0..plane.len).map(|place| spread(place, plane.len, room)).map(|x| [x, x * x]).collect();
    plane.finished(points)
}

fn frame(plane: &mut Plane) -> Points {
    let places = 0..plane.len;
    let mut point = |place: usize| {
        let mut point = plane.any();
        point[place % 2] = if place % 4 < 2 { 0 } else { plane.tops[place % 2] };
        point
    };
    let points = places.map(&mut point).collect();
    plane.finished(points)
}
