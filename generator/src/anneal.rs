//! Simulated annealing, for any problem.

use crate::choices::Choices;

/// How many first states a round tries to make into a map before it gives up.
const STARTS: usize = 10_000;

/// One way to anneal. Its states need be maps only when finished, so `score` may stand in for a
/// value that is slow to find or hard to climb.
pub trait Climb {
    /// What is changed step by step.
    type State: Clone;
    /// What comes of it.
    type Map;
    /// Why a score or a value could not be had.
    type Error;

    /// One attempt at a first state.
    fn start(&mut self, choices: &mut dyn Choices) -> Result<Option<Self::State>, Self::Error>;

    /// One attempt at a state nearby.
    fn change(&mut self, state: &Self::State, choices: &mut dyn Choices) -> Option<Self::State>;

    /// What is to be made large.
    fn score(&mut self, state: &Self::State) -> Result<u64, Self::Error>;

    /// One attempt to make a valid map of the best state.
    fn finish(
        &mut self,
        state: &Self::State,
        choices: &mut dyn Choices,
    ) -> Result<Option<Find<Self::Map>>, Self::Error>;

    /// At the start and at the end: the loss of score, in hundredths, that is accepted half of
    /// the time.
    fn temperature(&self) -> [u64; 2];

    /// How many changes are tried between two looks at whether to stop.
    fn stride(&self) -> u64 {
        64
    }
}

/// A valid map, and its value.
#[derive(Clone, Copy, Debug)]
pub struct Find<M> {
    /// The map.
    pub map: M,
    /// What the objective makes of it.
    pub value: i128,
}

/// Runs a round of that many steps, which ends early with its best so far once `stop` says so.
/// That is told how many steps are about to be taken.
pub fn anneal<C: Climb>(
    climb: &mut C,
    mut steps: u64,
    choices: &mut dyn Choices,
    stop: &dyn Fn(u64) -> bool,
) -> Result<Option<Find<C::Map>>, C::Error> {
    for _ in 0..STARTS {
        let Some(start) = climb.start(choices)? else { continue };
        let best = cool(climb, start, std::mem::take(&mut steps), choices, stop)?;
        if let Some(find) = climb.finish(&best, choices)? {
            return Ok(Some(find));
        }
    }
    Ok(None)
}

fn cool<C: Climb>(
    climb: &mut C,
    start: C::State,
    steps: u64,
    choices: &mut dyn Choices,
    stop: &dyn Fn(u64) -> bool,
) -> Result<C::State, C::Error> {
    let mut current = (climb.score(&start)?, start);
    let mut best = current.clone();
    let ([hot, cold], stride) = (climb.temperature(), climb.stride());
    for step in (0..steps).take_while(|step| step % stride != 0 || !stop(stride.min(steps - step)))
    {
        let Some(state) = climb.change(&current.1, choices) else { continue };
        let score = climb.score(&state)?;
        let temperature = hot - (hot - cold) * step / steps;
        if tolerance(temperature, choices) / 100 >= current.0.saturating_sub(score) {
            current = (score, state);
            if score > best.0 {
                best = current.clone();
            }
        }
    }
    Ok(best.1)
}

/// A number that reaches `k * temperature` with probability 2⁻ᵏ. Integers stand in for the usual
/// logarithm, which is not the same on every platform.
fn tolerance(temperature: u64, choices: &mut dyn Choices) -> u64 {
    let halvings = u64::from((choices.below(1 << 30) | 1 << 30).trailing_zeros());
    halvings * temperature + choices.below(temperature.max(1) as usize) as u64
}
