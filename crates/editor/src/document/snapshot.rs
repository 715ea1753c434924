//! A document's state as the history keeps it.
//!
//! An edit changes few parts, so each part is behind an `Arc` of its own, which a snapshot shares with the
//! one before it wherever the two are equal. A step then costs the parts that it changed, and a pointer
//! for each of the others.

use std::any::Any;
use std::collections::HashMap;
use std::sync::Arc;

use sparkloom_core::Effect;
use sparkloom_core::model::{Collider, Emitter, Force, Group, ProceduralTexture};
use sparkloom_core::param::Record;

use super::{Part, PartIds};

#[derive(Clone)]
pub(super) struct Snapshot {
    content: Content,
    pub(super) ids: Arc<PartIds>,
    /// Never empty. The inspector shows the first.
    pub(super) selection: Vec<Part>,
}

#[derive(Clone, Default, PartialEq)]
struct Content {
    /// The effect, with the lists below left empty.
    rest: Arc<Effect>,
    emitters: Vec<Arc<Emitter>>,
    forces: Vec<Arc<Force>>,
    colliders: Vec<Arc<Collider>>,
    groups: Vec<Arc<Group>>,
    textures: Vec<Arc<ProceduralTexture>>,
}

impl Snapshot {
    pub(super) fn first(effect: &Effect) -> Self {
        let mut ids = PartIds::default();
        ids.extend_to(effect);
        let empty = Self { content: Content::default(), ids: Arc::default(), selection: Vec::new() };
        empty.followed_by(effect, ids, vec![Part::first_of(effect)])
    }

    /// A later state, which shares all that it can with this one.
    pub(super) fn followed_by(&self, effect: &Effect, ids: PartIds, selection: Vec<Part>) -> Self {
        let earlier = &self.content;
        let earlier_index = |part: Part| self.ids.find(ids.id_of(part)?)?.index();
        let mut rest = effect.clone();
        let content = Content {
            emitters: share_list(&mut rest.emitters, &earlier.emitters, |at| {
                earlier_index(Part::Emitter(at))
            }),
            forces: share_list(&mut rest.forces, &earlier.forces, |at| earlier_index(Part::Force(at))),
            colliders: share_list(&mut rest.colliders, &earlier.colliders, |at| {
                earlier_index(Part::Collider(at))
            }),
            groups: share_list(&mut rest.groups, &earlier.groups, |at| earlier_index(Part::Group(at))),
            textures: share_list(&mut rest.textures, &earlier.textures, |at| {
                earlier_index(Part::Texture(at))
            }),
            rest: share(rest, Some(&earlier.rest)),
        };
        Self { content, ids: share(ids, Some(&self.ids)), selection }
    }

    pub(super) fn to_effect(&self) -> Effect {
        fn copies<T: Clone>(list: &[Arc<T>]) -> Vec<T> {
            list.iter().map(|item| T::clone(item)).collect()
        }
        let Content { rest, emitters, forces, colliders, groups, textures } = &self.content;
        Effect {
            emitters: copies(emitters),
            forces: copies(forces),
            colliders: copies(colliders),
            groups: copies(groups),
            textures: copies(textures),
            ..Effect::clone(rest)
        }
    }

    pub(super) fn has_same_effect(&self, other: &Self) -> bool {
        self.content == other.content
    }

    /// Makes one change to all the records of many snapshots. What they shared, they still share.
    pub(super) fn change_all<'a>(
        snapshots: impl Iterator<Item = &'a mut Self>,
        change: &dyn Fn(&mut dyn Record),
    ) {
        let mut changer = SharedChanger { change, done: HashMap::new() };
        for snapshot in snapshots {
            let Content { rest, emitters, forces, colliders, groups, textures } = &mut snapshot.content;
            changer.apply(std::slice::from_mut(rest));
            changer.apply(emitters);
            changer.apply(forces);
            changer.apply(colliders);
            changer.apply(groups);
            changer.apply(textures);
        }
    }
}

fn share<T: PartialEq>(value: T, earlier: Option<&Arc<T>>) -> Arc<T> {
    match earlier {
        Some(earlier) if **earlier == value => Arc::clone(earlier),
        _ => Arc::new(value),
    }
}

/// Empties `list`.
fn share_list<T: PartialEq>(
    list: &mut Vec<T>,
    earlier: &[Arc<T>],
    earlier_index: impl Fn(usize) -> Option<usize>,
) -> Vec<Arc<T>> {
    // Collecting would reuse the list's allocation, which is hundreds of times too large for pointers.
    let mut shared = Vec::with_capacity(list.len());
    for (index, item) in std::mem::take(list).into_iter().enumerate() {
        shared.push(share(item, earlier_index(index).map(|index| &earlier[index])));
    }
    shared
}

/// Changes each shared record once, however many snapshots hold it.
struct SharedChanger<'a> {
    change: &'a dyn Fn(&mut dyn Record),
    /// What each became, by its address. The old one is held too, so that no other is given that address.
    done: HashMap<*const (), [Arc<dyn Any + Send + Sync>; 2]>,
}

impl SharedChanger<'_> {
    fn apply<T: Record + Clone + PartialEq>(&mut self, records: &mut [Arc<T>]) {
        for record in records {
            let [_, new] = self.done.entry(Arc::as_ptr(record).cast()).or_insert_with(|| {
                let mut copy = T::clone(record);
                (self.change)(&mut copy);
                let (old, new): (Arc<T>, Arc<T>) = (Arc::clone(record), share(copy, Some(record)));
                [old, new]
            });
            *record = Arc::clone(new).downcast().expect("one address holds one type");
        }
    }
}
