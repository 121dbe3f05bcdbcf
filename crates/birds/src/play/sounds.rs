//! Maps game events to sounds.

use birds_rules::{Event, Game, Material, PieceKind};
use foley::Sound;

/// N·s. Weaker impacts are silent.
const MIN_IMPULSE: f32 = 1.0;
/// N·s. An impact this strong plays at full volume.
const FULL_VOLUME_IMPULSE: f32 = 40.0;

fn impact_sound(kind: PieceKind) -> Sound {
    match kind {
        PieceKind::Block(Material::Ice) | PieceKind::Treasure | PieceKind::Link => Sound::Clink,
        PieceKind::Block(Material::Stone) => Sound::Clack,
        PieceKind::Block(_) | PieceKind::Tnt => Sound::Knock,
        _ => Sound::Thump,
    }
}

/// The sound of an event, and its strength.
pub fn of(event: Event, game: &Game) -> Option<(Sound, f32)> {
    let impact = |sound: Sound, impulse: f32| {
        (impulse > MIN_IMPULSE).then(|| (sound, (impulse / FULL_VOLUME_IMPULSE).sqrt()))
    };
    match event {
        Event::Struck { piece, impulse, .. } => impact(impact_sound(game.pieces()[piece].kind), impulse),
        Event::BirdHit { impulse, .. } => impact(Sound::Thump, impulse),
        Event::Destroyed { piece, .. } if game.pieces()[piece].kind.is_pig() => Some((Sound::Squeal, 0.8)),
        Event::Destroyed { piece, .. } => Some((impact_sound(game.pieces()[piece].kind), 1.0)),
        Event::Blast { .. } => Some((Sound::Boom, 1.0)),
        Event::Ability { .. } => Some((Sound::Whoosh, 0.7)),
        Event::Snapped { .. } => Some((Sound::Twang, 0.5)),
        _ => None,
    }
}
