//! The vertices of a finished graph that are worth a query.

/// The ends of a longest path (in a tree; elsewhere of a long one), of which the first is the
/// deepest below vertex 0; then its middle, the greatest hub, and the first and last vertex.
pub(super) fn find(vertices: usize, edges: &[[usize; 2]]) -> Vec<usize> {
    if vertices == 0 {
        return Vec::new();
    }
    let neighbours = Neighbours::new(vertices, edges, false);
    let hub = (0..vertices).max_by_key(|&vertex| neighbours.of(vertex).len()).unwrap_or(0);
    let deepest = neighbours.search(if neighbours.of(0).is_empty() { hub } else { 0 }).last();
    let back = neighbours.search(deepest);
    let before = |&vertex: &usize| (vertex != deepest).then(|| back.before[vertex] as usize);
    let path: Vec<usize> = std::iter::successors(Some(back.last()), before).collect();
    let mut landmarks = Vec::new();
    for vertex in [deepest, path[0], path[path.len() / 2], hub, 0, vertices - 1] {
        if !landmarks.contains(&vertex) {
            landmarks.push(vertex);
        }
    }
    landmarks
}

/// Stands before a vertex that a search has not reached.
const UNSEEN: u32 = u32::MAX;

/// Where the edges of each vertex lead. A search waits for memory, so the numbers are short.
pub(super) struct Neighbours {
    starts: Vec<u32>,
    targets: Vec<u32>,
}

/// What a breadth-first search found.
pub(super) struct Search {
    /// The vertices, the nearest first.
    pub order: Vec<usize>,
    before: Vec<u32>,
}

impl Search {
    fn last(&self) -> usize {
        self.order[self.order.len() - 1]
    }
}

impl Neighbours {
    pub(super) fn new(vertices: usize, edges: &[[usize; 2]], is_directed: bool) -> Neighbours {
        let back = edges.iter().filter(|_| !is_directed).map(|&[from, to]| [to, from]);
        let arcs = edges.iter().copied().chain(back);
        let mut starts = vec![0; vertices + 1];
        arcs.clone().for_each(|[from, _]| starts[from] += 1);
        (0..vertices).for_each(|vertex| starts[vertex + 1] += starts[vertex]);
        let mut targets = vec![0; starts[vertices] as usize];
        for [from, to] in arcs {
            starts[from] -= 1;
            targets[starts[from] as usize] = to as u32;
        }
        Neighbours { starts, targets }
    }

    fn of(&self, vertex: usize) -> &[u32] {
        &self.targets[self.starts[vertex] as usize..self.starts[vertex + 1] as usize]
    }

    pub(super) fn search(&self, from: usize) -> Search {
        let (mut order, mut before) = (vec![from], vec![UNSEEN; self.starts.len() - 1]);
        before[from] = from as u32;
        let mut done = 0;
        while let Some(&vertex) = order.get(done) {
            for next in self.of(vertex).iter().map(|&next| next as usize) {
                if before[next] == UNSEEN {
                    before[next] = vertex as u32;
                    order.push(next);
                }
            }
            done += 1;
        }
        Search { order, before }
    }
}
