//! Behaviour against theory, through the public API. Metres, kilograms and g = 10 unless a test says
//! otherwise.

mod bodies;
mod bounces;
mod clock;
mod debug_draw;
mod determinism;
mod editing;
mod events;
mod explosions;
mod friction;
mod impacts;
mod joint_life;
mod joints;
mod kinematic;
mod large_worlds;
mod outlines;
mod queries;
mod seams;
mod shapes;
mod sleep;
mod smashing;
mod stacks;
mod support;
mod surfaces;
mod tunnelling;
mod units;
