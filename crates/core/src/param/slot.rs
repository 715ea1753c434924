//! A parameter's value, by its type.

use super::{Choice, Field, List, Optional, Param, Record, Role};
use crate::model::{
    Animation, ColorTrack, Easing, Gradient, Keys, Point, RandomVector, Range, Rgb, Texture, Track, Vector,
};

/// Declares [`Slot`] and [`SlotMut`] alike, and makes a [`Param`] of each type that has a variant to itself.
macro_rules! slots {
    (leaves { $($leaf:ident($leaf_type:ty),)+ } others { $($(#[doc = $doc:literal])* $other:ident($other_type:ty),)+ }) => {
        /// A parameter's value, by its type.
        #[derive(Clone, Copy)]
        #[expect(missing_docs, reason = "each variant is named after the type that documents it")]
        pub enum Slot<'a> {
            $($leaf(&'a $leaf_type),)+
            $($(#[doc = $doc])* $other(&'a $other_type),)+
        }

        /// A [`Slot`] that can be changed.
        #[expect(missing_docs, reason = "each variant is named after the type that documents it")]
        pub enum SlotMut<'a> {
            $($leaf(&'a mut $leaf_type),)+
            $($(#[doc = $doc])* $other(&'a mut $other_type),)+
        }

        $(impl Param for $leaf_type {
            fn slot(&self) -> Slot<'_> {
                Slot::$leaf(self)
            }

            fn slot_mut(&mut self) -> SlotMut<'_> {
                SlotMut::$leaf(self)
            }
        })+
    };
}

slots! {
    leaves {
        Switch(bool),
        Whole(u32),
        Number(f64),
        Text(String),
        Range(Range),
        Vector(Vector),
        Point(Point),
        RandomVector(RandomVector),
        Keys(Keys),
        Easing(Easing),
        Track(Track),
        Rgb(Rgb),
        ColorTrack(ColorTrack),
        Gradient(Gradient),
        Texture(Texture),
        Animation(Animation),
    }
    others {
        /// A fixed count of numbers, named by the field's `parts`.
        Numbers([f64]),
        Choice(dyn Choice),
        Record(dyn Record),
        /// What is inside is described by the same [`Field`](super::Field).
        Optional(dyn Optional),
        /// Each item is described by the same [`Field`](super::Field).
        List(dyn List),
    }
}

impl<'a> Slot<'a> {
    /// Its fields, if it has any. A track and a random vector do, though a walk takes each as one value.
    pub fn as_record(self) -> Option<&'a dyn Record> {
        match self {
            Self::Record(record) => Some(record),
            Self::Track(track) => Some(track),
            Self::RandomVector(vector) => Some(vector),
            _ => None,
        }
    }
}

impl<const N: usize> Param for [f64; N] {
    fn slot(&self) -> Slot<'_> {
        Slot::Numbers(self)
    }

    fn slot_mut(&mut self) -> SlotMut<'_> {
        SlotMut::Numbers(self)
    }
}

impl<T: Param + Default + Clone + PartialEq> Param for Option<T> {
    fn slot(&self) -> Slot<'_> {
        Slot::Optional(self)
    }

    fn slot_mut(&mut self) -> SlotMut<'_> {
        SlotMut::Optional(self)
    }
}

impl<T: Param + Default> Optional for Option<T> {
    fn get(&self) -> Option<&dyn Param> {
        Some(self.as_ref()?)
    }

    fn get_mut(&mut self) -> Option<&mut dyn Param> {
        Some(self.as_mut()?)
    }

    fn insert(&mut self) -> SlotMut<'_> {
        self.get_or_insert_default().slot_mut()
    }

    fn clear(&mut self) {
        *self = None;
    }
}

impl<T: Param + Default + Clone + PartialEq> Param for Vec<T> {
    fn slot(&self) -> Slot<'_> {
        Slot::List(self)
    }

    fn slot_mut(&mut self) -> SlotMut<'_> {
        SlotMut::List(self)
    }
}

impl<T: Param + Default> List for Vec<T> {
    fn count(&self) -> usize {
        self.len()
    }

    fn item(&self, index: usize) -> Option<&dyn Param> {
        Some(self.get(index)?)
    }

    fn item_mut(&mut self, index: usize) -> Option<&mut dyn Param> {
        Some(self.get_mut(index)?)
    }

    fn push(&mut self) -> SlotMut<'_> {
        self.push_mut(T::default()).slot_mut()
    }

    fn remove(&mut self, index: usize) {
        if index < self.len() {
            Vec::remove(self, index);
        }
    }
}

impl<'a> Slot<'a> {
    /// The point input that this value of a field names, if it names one.
    pub fn point_input(self, field: &Field) -> Option<&'a String> {
        match self {
            Self::Point(Point::Input(name)) => Some(name),
            Self::Text(name) if field.role == Role::Point => Some(name),
            _ => None,
        }
    }
}
