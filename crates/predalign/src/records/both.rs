//! The two texts of a pair, and a value for each of them.

use std::ops::{Index, IndexMut};

use serde::{Deserialize, Serialize};

use crate::named;

named! {
    /// One of two texts.
    pub enum Which {
        /// The first.
        #[default]
        A = "a",
        /// The second.
        B = "b",
    }
}

/// The first text, and then the second.
pub(crate) fn sides() -> std::array::IntoIter<Which, 2> {
    [Which::A, Which::B].into_iter()
}

impl Which {
    /// The other text of the pair.
    #[must_use]
    pub fn other(self) -> Self {
        if self == Self::A { Self::B } else { Self::A }
    }
}

/// A value for each of two texts. Index it with a [`Which`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Both<T> {
    /// The first text's.
    pub a: T,
    /// The second's.
    pub b: T,
}

impl<T> Both<T> {
    /// The first text's value and the second's.
    pub fn new(a: T, b: T) -> Self {
        Self { a, b }
    }

    /// Makes the first text's value, and then the second's.
    pub fn each(mut make: impl FnMut(Which) -> T) -> Self {
        Self { a: make(Which::A), b: make(Which::B) }
    }

    /// Changes each value.
    pub fn map<U>(self, mut change: impl FnMut(T) -> U) -> Both<U> {
        Both { a: change(self.a), b: change(self.b) }
    }

    /// Borrows each value.
    pub fn as_ref(&self) -> Both<&T> {
        Both { a: &self.a, b: &self.b }
    }

    /// A value for one side, and a value for the other.
    pub(crate) fn seen_from(side: Which, own: T, other: T) -> Self {
        if side == Which::A { Self::new(own, other) } else { Self::new(other, own) }
    }

    pub(crate) fn iter(&self) -> std::array::IntoIter<&T, 2> {
        [&self.a, &self.b].into_iter()
    }

    pub(crate) fn contains(&self, value: &T) -> bool
    where
        T: PartialEq,
    {
        self.a == *value || self.b == *value
    }
}

impl<T> From<Both<T>> for [T; 2] {
    fn from(both: Both<T>) -> Self {
        [both.a, both.b]
    }
}

impl<T> From<[T; 2]> for Both<T> {
    fn from([a, b]: [T; 2]) -> Self {
        Self { a, b }
    }
}

impl<T> Index<Which> for Both<T> {
    type Output = T;

    fn index(&self, which: Which) -> &T {
        if which == Which::A { &self.a } else { &self.b }
    }
}

impl<T> IndexMut<Which> for Both<T> {
    fn index_mut(&mut self, which: Which) -> &mut T {
        if which == Which::A { &mut self.a } else { &mut self.b }
    }
}
