//! Handles that are safe when stale.

use std::marker::PhantomData;

/// A slot's index in the low half, and in the high half how many values it has held. So 0 is no handle.
pub(crate) trait Handle: Copy {
    fn new(index: usize, generation: u32) -> Self;
    fn index(self) -> usize;
    fn generation(self) -> u32;
}

macro_rules! handles {
    ($($(#[doc = $doc:literal])+ $name:ident;)*) => {$(
        $(#[doc = $doc])+
        /// Once that is gone, the handle refers to nothing, and never to anything else.
        #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name(u64);

        impl $name {
            /// The handle as a number, which is never 0.
            pub const fn to_bits(self) -> u64 {
                self.0
            }

            /// A handle from its number. One that was never given out refers to nothing.
            pub const fn from_bits(bits: u64) -> Self {
                Self(bits)
            }
        }

        impl Handle for $name {
            fn new(index: usize, generation: u32) -> Self {
                Self(u64::from(generation) << 32 | index as u64)
            }

            fn index(self) -> usize {
                self.0 as u32 as usize
            }

            fn generation(self) -> u32 {
                (self.0 >> 32) as u32
            }
        }
    )*};
}

handles! {
    /// An effect that a world has loaded.
    EffectId;
    /// One playing copy of an effect in a world.
    InstanceId;
    /// A force that a game has added to a world.
    ForceId;
    /// A collider that a game has added to a world.
    ColliderId;
}

/// Values by handle.
pub(crate) struct Slots<H, T> {
    entries: Vec<(u32, Option<T>)>,
    free: Vec<usize>,
    handle: PhantomData<H>,
}

impl<H, T> Default for Slots<H, T> {
    fn default() -> Self {
        Self { entries: Vec::new(), free: Vec::new(), handle: PhantomData }
    }
}

impl<H: Handle, T> Slots<H, T> {
    pub(crate) fn insert(&mut self, value: T) -> H {
        let index = self.free.pop().unwrap_or(self.entries.len());
        self.fill(index, value)
    }

    /// Inserts after all the others.
    pub(crate) fn append(&mut self, value: T) -> H {
        let end = self.entries.iter().rposition(|(_, value)| value.is_some()).map_or(0, |last| last + 1);
        let first = self.free.iter().copied().filter(|&index| index >= end).min();
        self.free.retain(|&index| Some(index) != first);
        self.fill(first.unwrap_or(self.entries.len()), value)
    }

    /// `index` is that of a free slot, or just past the last.
    fn fill(&mut self, index: usize, value: T) -> H {
        self.entries.resize_with(self.entries.len().max(index + 1), || (0, None));
        let generation = self.entries[index].0 + 1;
        self.entries[index] = (generation, Some(value));
        H::new(index, generation)
    }

    #[inline]
    pub(crate) fn get(&self, handle: H) -> Option<&T> {
        self.entries.get(handle.index()).filter(|slot| slot.0 == handle.generation())?.1.as_ref()
    }

    pub(crate) fn get_mut(&mut self, handle: H) -> Option<&mut T> {
        self.entries.get_mut(handle.index()).filter(|slot| slot.0 == handle.generation())?.1.as_mut()
    }

    pub(crate) fn remove(&mut self, handle: H) -> Option<T> {
        let value =
            self.entries.get_mut(handle.index()).filter(|slot| slot.0 == handle.generation())?.1.take()?;
        // A slot whose count is used up is never used again.
        self.free.extend((handle.generation() < u32::MAX).then_some(handle.index()));
        Some(value)
    }

    /// Visits each value from the last to the first, with the three slots that come next.
    pub(crate) fn for_each_mut(&mut self, mut visit: impl FnMut(H, &mut T, [Option<&T>; 3])) {
        let mut rest = self.entries.as_mut_slice();
        while let Some((generation, value)) = rest.split_off_last_mut() {
            let ahead = |steps| rest.get(rest.len().wrapping_sub(steps))?.1.as_ref();
            if let Some(value) = value {
                visit(H::new(rest.len(), *generation), value, [ahead(1), ahead(2), ahead(3)]);
            }
        }
    }

    /// A value to change, with another to look at.
    pub(crate) fn get_mut_with(&mut self, handle: H, other: Option<H>) -> Option<(&mut T, Option<&T>)> {
        let (before, rest) = self.entries.split_at_mut_checked(handle.index())?;
        let ((generation, value), after) = rest.split_first_mut()?;
        let other = other.map(H::index).and_then(|index| {
            before.get(index).or_else(|| after.get(index.checked_sub(before.len() + 1)?))?.1.as_ref()
        });
        Some((value.as_mut().filter(|_| *generation == handle.generation())?, other))
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (H, &T)> {
        let slots = self.entries.iter().enumerate();
        slots.filter_map(|(index, (generation, value))| Some((H::new(index, *generation), value.as_ref()?)))
    }

    pub(crate) fn iter_mut(&mut self) -> impl Iterator<Item = (H, &mut T)> {
        let slots = self.entries.iter_mut().enumerate();
        slots.filter_map(|(index, (generation, value))| Some((H::new(index, *generation), value.as_mut()?)))
    }

    pub(crate) fn values(&self) -> impl Iterator<Item = &T> {
        self.iter().map(|(_, value)| value)
    }

    pub(crate) fn values_mut(&mut self) -> impl Iterator<Item = &mut T> {
        self.iter_mut().map(|(_, value)| value)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn appending_reuses_only_the_slots_after_the_last_value() {
        let mut slots = Slots::<EffectId, ()>::default();
        let [first, _, last] = [(); 3].map(|()| slots.append(()));
        slots.remove(first);
        slots.remove(last);
        let next = slots.append(());
        assert_eq!(next.index(), last.index());
        assert!(slots.get(last).is_none() && slots.get(next).is_some());
    }
}
