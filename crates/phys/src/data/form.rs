//! The form of a definition: what its constructor takes, and then a field for each builder.

use serde::Serialize;

/// Whether two values would be written alike. Unlike `==` it tells 0 from -0, as a world's hash does.
pub(super) fn is_same<T: Serialize>(a: &T, b: &T) -> bool {
    postcard::to_allocvec(a) == postcard::to_allocvec(b)
}

/// Calls a getter, which returns the value or an `Option` of it.
pub(super) fn get<D, T, R: Into<Option<T>>>(def: &D, getter: impl FnOnce(&D) -> R) -> Option<T> {
    getter(def).into()
}

pub(super) fn set<D, T>(def: D, value: Option<T>, builder: impl FnOnce(D, T) -> D) -> D {
    match value {
        Some(value) => builder(def, value),
        None => def,
    }
}

/// Implements `serde` for a definition.
///
/// - `new` lists the constructor's fields as `name: Type = getter;`. They are written whenever they have a value.
/// - `start` makes a definition from the form. Its settings are the defaults.
/// - `settings` lists the rest as `name: Type = getter => builder;`. They are written if they are not the default, so
///   a file that uses no new setting opens in older releases. They are applied in the order listed.
/// - `check` refuses a definition that no world would take.
macro_rules! form {
    (
        $form:ident for $name:ident;
        new { $($argument:ident: $argument_type:ty = $argument_getter:expr;)* }
        start = $start:expr;
        settings { $($field:ident: $type:ty = $getter:expr => $builder:expr;)* }
        check = $check:expr;
    ) => {
        $crate::data::fields::fields!($form for $name { $($argument: $argument_type,)* $($field: $type,)* });
        $crate::data::fields::serde_by!($form for $name);

        impl $form {
            fn start(&self) -> Result<$name, $crate::data::fields::Fault> {
                let start: fn(&Self) -> Result<$name, $crate::data::fields::Fault> = $start;
                start(self)
            }

            pub fn of(def: &$name) -> Self {
                use $crate::data::form::{get, is_same};
                let mut form = Self::default();
                $(form.$argument = get(def, $argument_getter);)*
                let start = form.start().ok();
                $(
                    let [own, default]: [Option<$type>; 2] =
                        [Some(def), start.as_ref()].map(|def| get(def?, $getter));
                    form.$field = if is_same(&own, &default) { None } else { own };
                )*
                form
            }

            pub fn build(self) -> Result<$name, $crate::data::fields::Fault> {
                let def = self.start()?;
                $(let def = $crate::data::form::set(def, self.$field, $builder);)*
                let check: fn(&$name) -> Result<(), $crate::error::Error> = $check;
                check(&def)?;
                Ok(def)
            }
        }
    };
}

pub(super) use form;
