//! Behaviour against theory, through the public API. Metres, kilograms and g = 10 unless a test says
//! otherwise.

mod bodies;
mod bounces;
mod clock;
mod determinism;
mod explosions;
mod friction;
mod impacts;
mod shapes;
mod sleep;
mod smashing;
mod stacks;
mod support;
mod tunnelling;
