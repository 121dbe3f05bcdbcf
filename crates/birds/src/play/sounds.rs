//! What a tick sounds like.

use birds_rules::{Event, Game, Material, PieceKind};
use foley::Sound;

/// N·s: the softest blow that is heard, and the one that is loudest.
const HEARD: [f32; 2] = [1.0, 40.0];

fn voice(kind: PieceKind) -> Sound {
    match kind {
        PieceKind::Block(Material::Ice) => Sound::Clink,
        PieceKind::Block(Material::Stone) => Sound::Clack,
        PieceKind::Block(_) | PieceKind::Tnt => Sound::Knock,
        _ => Sound::Thump,
    }
}

/// The sound of an event, and its strength.
pub fn of(event: Event, game: &Game) -> Option<(Sound, f32)> {
    let blow =
        |sound: Sound, impulse: f32| (impulse > HEARD[0]).then(|| (sound, (impulse / HEARD[1]).sqrt()));
    match event {
        Event::Struck { piece, impulse, .. } => blow(voice(game.pieces()[piece].kind), impulse),
        Event::BirdHit { impulse, .. } => blow(Sound::Thump, impulse),
        Event::Destroyed { piece, .. } if game.pieces()[piece].kind.is_pig() => Some((Sound::Squeal, 0.8)),
        Event::Destroyed { piece, .. } => Some((voice(game.pieces()[piece].kind), 1.0)),
        Event::Blast { .. } => Some((Sound::Boom, 1.0)),
        Event::Ability { .. } => Some((Sound::Whoosh, 0.7)),
        Event::Snapped { .. } => Some((Sound::Twang, 0.5)),
        _ => None,
    }
}
