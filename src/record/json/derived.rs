//! Fields that kifu writes and works out again. They are read only for what a user has put there.

use serde::de::{DeserializeSeed, Error, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};
use std::fmt;
use std::marker::PhantomData;

/// What kifu writes into a derived field.
pub(super) trait Contents {
    /// The field is one of the record's own, and a user may mean a tag by its name, as in
    /// `"board": 3`.
    const MAY_BE_A_TAG: bool = false;

    /// Whether kifu writes a field of this name, at any depth.
    fn has_field(_name: &str) -> bool {
        false
    }
}

impl Contents for u64 {}
impl Contents for bool {}
impl Contents for String {}
impl Contents for Vec<String> {}

/// A field that is written as a `T`, and worked out again rather than read.
pub(super) struct Derived<T> {
    pub is_given: bool,
    found: Option<Box<Found>>,
    shape: PhantomData<T>,
}

enum Found {
    Tag(String),
    UnknownField(String),
}

impl<T> Derived<T> {
    /// The string or number that stands in the place of what kifu writes.
    pub fn tag_value(&self) -> Option<&str> {
        match self.found.as_deref()? {
            Found::Tag(value) => Some(value),
            Found::UnknownField(_) => None,
        }
    }

    /// The first field in it that isn't kifu's.
    pub fn unknown_field(&self) -> Option<&str> {
        match self.found.as_deref()? {
            Found::UnknownField(name) => Some(name),
            Found::Tag(_) => None,
        }
    }
}

impl<T> Default for Derived<T> {
    fn default() -> Self {
        Derived {
            is_given: false,
            found: None,
            shape: PhantomData,
        }
    }
}

impl<'de, T: Contents> Deserialize<'de> for Derived<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut derived = Derived::default();
        let scan = Scan {
            derived: &mut derived,
            is_nested: false,
        };
        scan.deserialize(deserializer)?;
        Ok(derived)
    }
}

/// Goes through a value, and notes in `derived` what kifu didn't write.
struct Scan<'a, T> {
    derived: &'a mut Derived<T>,
    is_nested: bool,
}

impl<T: Contents> Scan<'_, T> {
    fn nested(&mut self) -> Scan<'_, T> {
        self.derived.is_given = true;
        Scan {
            derived: self.derived,
            is_nested: true,
        }
    }

    fn scalar<E>(self, value: impl fmt::Display) -> Result<(), E> {
        self.derived.is_given = true;
        if T::MAY_BE_A_TAG && !self.is_nested {
            self.derived.found = Some(Found::Tag(value.to_string()).into());
        }
        Ok(())
    }
}

impl<'de, T: Contents> DeserializeSeed<'de> for Scan<'_, T> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        deserializer.deserialize_any(self)
    }
}

impl<'de, T: Contents> Visitor<'de> for Scan<'_, T> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("any value")
    }

    fn visit_unit<E: Error>(self) -> Result<(), E> {
        Ok(())
    }

    fn visit_bool<E: Error>(self, value: bool) -> Result<(), E> {
        self.scalar(value)
    }

    fn visit_u64<E: Error>(self, value: u64) -> Result<(), E> {
        self.scalar(value)
    }

    fn visit_i64<E: Error>(self, value: i64) -> Result<(), E> {
        self.scalar(value)
    }

    fn visit_f64<E: Error>(self, value: f64) -> Result<(), E> {
        self.scalar(value)
    }

    fn visit_str<E: Error>(self, value: &str) -> Result<(), E> {
        self.scalar(value)
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut list: A) -> Result<(), A::Error> {
        while list.next_element_seed(self.nested())?.is_some() {}
        Ok(())
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<(), A::Error> {
        while let Some(super::shape::Text(name)) = map.next_key()? {
            if self.derived.found.is_none() && !T::has_field(&name) {
                self.derived.found = Some(Found::UnknownField(name.into_owned()).into());
            }
            map.next_value_seed(self.nested())?;
        }
        Ok(())
    }
}
