//! Materials, pigs and birds with all their numbers: the standard ones, and then a game's own.

use super::groups::{BirdRules, Group, MaterialRules, Parameter, PigRules};
use crate::file::{Fault, FileError, Invalid, at_most, unknown_name};
use crate::kinds::{BirdKind, Material, PigKind};
use crate::limits::{MAX_KIND_CHARS, MAX_KINDS};
use crate::pack::{BirdDef, Kinds, Rgb};

/// One material, pig or bird.
#[derive(Clone, Debug)]
pub(crate) struct Profile<K, N> {
    pub name: String,
    /// The standard one that it is, or is like.
    pub kind: K,
    pub colour: Rgb,
    pub numbers: N,
}

impl<K: Copy, N: Group + Clone> Profile<K, N> {
    /// This one under another name, with some of its numbers replaced.
    fn varied(
        &self,
        name: &str,
        colour: Option<Rgb>,
        changes: impl Iterator<Item = (&'static str, f32)>,
    ) -> Result<Self, Invalid> {
        let mut numbers = self.numbers.clone();
        for (key, value) in changes {
            let mut parameter = numbers.parameters().into_iter().find(|parameter| parameter.name == key);
            parameter
                .as_mut()
                .map_or(Ok(()), |parameter| parameter.set("it", value))
                .map_err(Invalid::under(key))?;
        }
        Ok(Self { name: name.into(), kind: self.kind, colour: colour.unwrap_or(self.colour), numbers })
    }
}

fn blank<K, N: Default>(kind: K) -> Profile<K, N> {
    Profile { name: String::new(), kind, colour: Rgb::default(), numbers: N::default() }
}

/// A damage multiplier, as a rule.
pub(super) fn multiplier(value: &mut f32) -> Parameter<'_> {
    Parameter { name: "against", value, min: 0.0, max: 100.0 }
}

/// In each list the standard ones come first, in the order of their enum.
#[derive(Clone, Debug, Default)]
pub(crate) struct Profiles {
    pub materials: Vec<Profile<Material, MaterialRules>>,
    pub pigs: Vec<Profile<PigKind, PigRules>>,
    pub birds: Vec<Profile<BirdKind, BirdRules>>,
    /// By bird and then by material: what the damage of its impacts and blasts is multiplied by.
    pub against: Vec<Vec<f32>>,
}

impl Profiles {
    /// `reserved` are the other groups of rules, whose names none of the `own` may take.
    pub fn new(own: &Kinds, reserved: &[&str]) -> Result<Self, Invalid> {
        check_names(own, reserved)?;
        let (standard, mut all) = (Kinds::standard(), Self::default());
        let at = |list: &'static str, name: &str| {
            let name = name.to_owned();
            move |invalid: Invalid| invalid.within(&name).within(list)
        };
        for &kind in Material::ALL {
            let def = &standard.materials[kind.name()];
            all.materials.push(blank(kind).varied(kind.name(), def.colour, def.numbers())?);
        }
        for (name, def) in &own.materials {
            let like = &all.materials[def.like.unwrap_or(Material::Wood) as usize];
            all.materials.push(like.varied(name, def.colour, def.numbers()).map_err(at("materials", name))?);
        }
        for &kind in PigKind::ALL {
            let def = &standard.pigs[kind.name()];
            all.pigs.push(blank(kind).varied(kind.name(), def.colour, def.numbers())?);
        }
        for (name, def) in &own.pigs {
            let like = &all.pigs[def.like.unwrap_or(PigKind::Small) as usize];
            all.pigs.push(like.varied(name, def.colour, def.numbers()).map_err(at("pigs", name))?);
        }
        for &kind in BirdKind::ALL {
            all.add_bird(
                kind.name(),
                &standard.birds[kind.name()],
                blank(kind),
                vec![1.0; Material::ALL.len()],
            )?;
        }
        for (name, def) in &own.birds {
            let like = def.trick.unwrap_or(BirdKind::Basic) as usize;
            let against = all.against[like][..Material::ALL.len()].to_vec();
            all.add_bird(name, def, all.birds[like].clone(), against).map_err(at("birds", name))?;
        }
        Ok(all)
    }

    /// `against` is that of the bird which it is `like`, for the standard materials.
    fn add_bird(
        &mut self,
        name: &str,
        def: &BirdDef,
        like: Profile<BirdKind, BirdRules>,
        mut against: Vec<f32>,
    ) -> Result<(), Invalid> {
        let within = |material: &str, error: FileError| Invalid::under(material)(error).within("against");
        for material in def.against.keys() {
            find(&self.materials, "material", material).map_err(|error| within(material, error))?;
        }
        for (index, material) in self.materials.iter().enumerate() {
            if index == against.len() {
                against.push(against[material.kind as usize]);
            }
            if let Some(&value) = def.against.get(&material.name) {
                multiplier(&mut against[index])
                    .set("it", value)
                    .map_err(|error| within(&material.name, error))?;
            }
        }
        self.birds.push(like.varied(name, def.colour, def.numbers())?);
        self.against.push(against);
        Ok(())
    }
}

/// The index of the one called `name`. `what` is its kind in an error.
pub(crate) fn find<K, N>(profiles: &[Profile<K, N>], what: &str, name: &str) -> Result<usize, FileError> {
    let known = || profiles.iter().map(|profile| profile.name.as_str());
    known()
        .position(|known| known == name)
        .ok_or_else(|| unknown_name(what, name, &known().collect::<Vec<_>>()))
}

fn check_names(own: &Kinds, reserved: &[&str]) -> Result<(), Invalid> {
    for (list, count) in
        [("materials", own.materials.len()), ("pigs", own.pigs.len()), ("birds", own.birds.len())]
    {
        at_most(list, count, MAX_KINDS).map_err(Invalid::under(list))?;
    }
    for (list, name) in own.names() {
        let is_plain =
            |letter: char| letter.is_ascii_lowercase() || letter.is_ascii_digit() || "-_".contains(letter);
        let is_repeated = own.names().filter(|&(_, other)| other == name).count() > 1;
        let message = if !(1..=MAX_KIND_CHARS).contains(&name.len()) || !name.chars().all(is_plain) {
            format!("a name is 1 to {MAX_KIND_CHARS} letters from a to z, digits, hyphens and underscores")
        } else if is_repeated || Kinds::standard().has(name) || reserved.contains(&name.as_str()) {
            format!("the name `{name}` is taken")
        } else {
            continue;
        };
        let shown: String = name.chars().take(2 * MAX_KIND_CHARS).collect();
        return Err(Invalid::under(&shown)(FileError::new(Fault::BadValue, message)).within(list));
    }
    Ok(())
}
