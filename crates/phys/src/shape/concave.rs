//! Splits a concave outline into convex parts by cutting from corner to corner. It adds no point, so the
//! parts cover the outline exactly.

use super::outline::{turn, turning_points};
use crate::error::Error;
use crate::math::Vec2;

/// A cut counts as this many times as long for each of its ends that it leaves turning inward, and for a
/// start that does not end at another inward corner.
const UNHELPFUL: f32 = 3.0;
/// The sine of the angle between a cut and an edge below which the cut leaves a sliver.
const SLIVER: f32 = 0.1;

pub(super) fn split(points: &[Vec2]) -> Result<Vec<Vec<Vec2>>, Error> {
    let kept = turning_points(points)?;
    let mut ring: Vec<Vec2> = kept.iter().map(|&index| points[index]).collect();
    if ring.windows(2).all(|pair| turn(ring[0], pair[0], pair[1]) == 0.0) {
        return Err(Error::NoArea);
    }
    let mut pairs = (0..ring.len()).flat_map(|second| (0..second).map(move |first| [first, second]));
    if let Some(edges) = pairs.find(|&edges| edges_clash(&ring, edges)) {
        return Err(Error::SelfCrossing { edges: edges.map(|edge| kept[edge]) });
    }
    if ring.windows(2).map(|pair| turn(ring[0], pair[0], pair[1])).sum::<f64>() < 0.0 {
        ring.reverse();
    }

    let (mut waiting, mut parts) = (vec![ring], Vec::new());
    while let Some(ring) = waiting.pop() {
        match best_cut(&ring) {
            Some([from, to]) => {
                waiting.extend([ring[from..=to].to_vec(), [&ring[to..], &ring[..=from]].concat()])
            }
            None => parts.push(ring),
        }
    }
    Ok(parts)
}

/// A corner with those before and after it.
fn around(ring: &[Vec2], corner: usize) -> [Vec2; 3] {
    [ring.len() - 1, 0, 1].map(|offset| ring[(corner + offset) % ring.len()])
}

/// Whether two segments share any point.
fn meet([a, b]: [Vec2; 2], [c, d]: [Vec2; 2]) -> bool {
    let lies_on = |from: Vec2, to: Vec2, point: Vec2| {
        turn(from, to, point) == 0.0 && (point - from).dot(point - to) <= 0.0
    };
    (turn(a, b, c) * turn(a, b, d) < 0.0 && turn(c, d, a) * turn(c, d, b) < 0.0)
        || lies_on(a, b, c)
        || lies_on(a, b, d)
        || lies_on(c, d, a)
        || lies_on(c, d, b)
}

fn edges_clash(ring: &[Vec2], [first, second]: [usize; 2]) -> bool {
    let ([before, a, b], [_, c, d]) = (around(ring, first), around(ring, second));
    // Neighbours share a corner, and clash only by doubling back: straight runs were merged already.
    match (second - first == 1, second - first == ring.len() - 1) {
        (true, _) => turn(a, b, d) == 0.0,
        (_, true) => turn(before, a, b) == 0.0,
        _ => meet([a, b], [c, d]),
    }
}

/// The best cut from the first inward corner of a counter-clockwise ring, lower index first.
fn best_cut(ring: &[Vec2]) -> Option<[usize; 2]> {
    let turns_inward = |[before, corner, after]: [Vec2; 3]| turn(before, corner, after) < 0.0;
    let from = (0..ring.len()).find(|&corner| turns_inward(around(ring, corner)))?;

    // How much worse a cut to `other` is made by its end at `corner`; `None` if it leaves the outline there.
    let penalty = |corner: usize, other: Vec2| {
        let near @ [before, at, after] = around(ring, corner);
        let sides = [turn(before, at, other), turn(at, after, other)];
        let inside = if turns_inward(near) {
            sides[0] > 0.0 || sides[1] > 0.0
        } else {
            sides[0] > 0.0 && sides[1] > 0.0
        };
        let mends = turns_inward(near) && sides[0] >= 0.0 && sides[1] >= 0.0;
        let along = (other - at).normalize();
        let grazes =
            |end: Vec2| along.dot(end - at) > 0.0 && along.perp_dot((end - at).normalize()).abs() < SLIVER;
        let sliver = if grazes(before) || grazes(after) { UNHELPFUL * UNHELPFUL } else { 1.0 };
        inside.then_some(sliver * if mends { 1.0 } else { UNHELPFUL })
    };
    let cost =
        |to: usize| Some(ring[from].distance(ring[to]) * penalty(from, ring[to])? * penalty(to, ring[from])?);
    let mut cuts: Vec<(f32, usize)> = (0..ring.len()).filter_map(|to| Some((cost(to)?, to))).collect();
    cuts.sort_by(|a, b| a.0.total_cmp(&b.0));

    let is_clear = |to: usize| {
        let edges = (0..ring.len()).map(|start| [start, (start + 1) % ring.len()]);
        let mut others = edges.filter(|edge| !edge.contains(&from) && !edge.contains(&to));
        others.all(|edge| !meet([ring[from], ring[to]], edge.map(|corner| ring[corner])))
    };
    cuts.into_iter().find(|&(_, to)| is_clear(to)).map(|(_, to)| [from.min(to), from.max(to)])
}
