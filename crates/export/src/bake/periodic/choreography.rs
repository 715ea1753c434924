//! Fitting keys, paths, cues and sub-effects to a loop.
//!
//! A play of a sub-effect depends only on its key and its own time, as a particle does. So it repeats if what
//! starts it does, and only one that outlasts the loop has to be fitted.

use sparkloom_core::Effect;
use sparkloom_core::model::{
    Animation, Burst, Child, Emission, Emitter, Group, Range, Track, Trigger, unused_name,
};

use super::{LoopFitter, MIN_DURATION, variations};

/// The groups of an effect, and whether what is in each goes on from one loop to the next.
pub(super) struct Lasting(Vec<String>);

impl Lasting {
    pub(super) fn of(effect: &Effect) -> Self {
        let mut played = Vec::new();
        let is_lasting = |played: &[usize], group: Option<&str>| {
            effect.sub_effect_around(group).is_none_or(|around| played.contains(&around))
        };
        for _ in 0..sparkloom_core::limits::DEPTH {
            let stays = |emitter: &&Emitter| {
                (emitter.pattern.is_some() || emitter.effective_hold().is_some())
                    && effect.stop_time(emitter.group.as_deref()).is_none()
                    && is_lasting(&played, emitter.group.as_deref())
            };
            let links = effect.emitters.iter().filter(stays).flat_map(|emitter| &emitter.children);
            let attached =
                links.filter(|link| link.attach && link.on == Trigger::Birth).map(|link| &link.group);
            let paths = effect
                .groups
                .iter()
                .filter(|group| is_lasting(&played, Some(&group.name)))
                .filter_map(|group| group.path.as_ref());
            let arrived_at = paths.filter(|path| !path.r#loop).map(|path| &path.then);
            played =
                attached.chain(arrived_at).filter_map(|name| effect.group_index(name.as_ref()?)).collect();
        }
        let lasting = effect.groups.iter().filter(|group| is_lasting(&played, Some(&group.name)));
        Self(lasting.map(|group| group.name.clone()).collect())
    }

    /// Whether the parts of a group last, or those that are in none.
    pub(super) fn holds(&self, group: Option<&str>) -> bool {
        group.is_none_or(|group| self.0.iter().any(|own| own == group))
    }

    /// The keys of each part that lasts.
    fn animations<'a>(&self, effect: &'a Effect) -> impl Iterator<Item = &'a Animation> {
        effect.animations().filter(|&(group, _)| self.holds(group)).map(|(_, animation)| animation)
    }
}

/// The times in which an effect's lasting keys, paths and cues repeat.
pub(super) fn rhythms(effect: &Effect, lasting: &Lasting) -> Vec<f64> {
    let mut rhythms: Vec<_> = lasting.animations(effect).filter_map(Animation::period).collect();
    let paths = effect
        .groups
        .iter()
        .filter(|group| lasting.holds(Some(&group.name)))
        .filter_map(|group| group.path.as_ref());
    rhythms.extend(paths.filter(|path| path.r#loop).map(|path| path.duration));
    rhythms.extend(
        effect.cues.iter().filter(|cue| lasting.holds(cue.group.as_deref())).filter_map(|cue| cue.every),
    );
    rhythms
}

/// Whether keys, paths or cues run on the effect's own clock, which no emitter's loop would start again.
pub(super) fn has_timeline(effect: &Effect) -> bool {
    let lasting = Lasting::of(effect);
    lasting.animations(effect).next().is_some()
        || effect.groups.iter().any(|group| group.path.is_some() && lasting.holds(Some(&group.name)))
        || effect.cues.iter().any(|cue| lasting.holds(cue.group.as_deref()))
}

/// Whether it has keys or a path that play once.
pub(in crate::bake) fn has_intro(effect: &Effect) -> bool {
    let lasting = Lasting::of(effect);
    let flies_once = |group: &Group| group.path.as_ref().is_some_and(|path| !path.r#loop);
    lasting.animations(effect).any(|keys| keys.period().is_none() && keys.duration() > 0.0)
        || effect.groups.iter().any(|group| flies_once(group) && lasting.holds(Some(&group.name)))
}

/// Whether any of its keys or paths do at first what they will not do again.
pub(super) fn settles_late(effect: &Effect) -> bool {
    let lasting = Lasting::of(effect);
    has_intro(effect) || lasting.animations(effect).any(|keys| keys.delay > 0.0)
}

/// Makes all of a one-shot effect a sub-effect, which an unseen particle plays once in each period.
pub(super) fn play_each_period(effect: &mut Effect, period: f64) {
    let name = unused_name("loop", |name| effect.has_group(name));
    for group in effect.memberships() {
        group.get_or_insert_with(|| name.clone());
    }
    effect.groups.push(Group { name: name.clone(), ..Group::default() });
    let bursts = vec![Burst { count: Range::fixed(1.0), ..Burst::default() }];
    effect.emitters.push(Emitter {
        name: effect.unused_emitter_name("loop"),
        // So that the plays move with the effect.
        follow: true,
        emission: Emission {
            bursts,
            duration: Some(period),
            r#loop: true,
            variations: Some(1),
            ..Emission::default()
        },
        life: Range::fixed(MIN_DURATION),
        size: Track::fixed(0.0),
        children: vec![Child { on: Trigger::Birth, group: Some(name), ..Child::default() }],
        ..Emitter::default()
    });
    for input in &mut effect.inputs {
        let own = &effect.emitters[..effect.emitters.len() - 1];
        input.affects.get_or_insert_with(|| own.iter().map(|emitter| emitter.name.clone()).collect());
    }
}

impl LoopFitter<'_> {
    /// Has each of the keys, paths and cues that repeat do so a whole number of times in the period.
    pub(super) fn timeline(&mut self, effect: &mut Effect, lasting: &Lasting) {
        for (name, _, animation) in effect.animations_mut().filter(|&(_, group, _)| lasting.holds(group)) {
            let Some(period) = animation.period() else { continue };
            self.subject = format!("{name:?}");
            let (_, fitted) = self.whole_cycles("the length of its keyframe loop", period);
            for key in animation.fields.iter_mut().flat_map(|field| &mut field.keys) {
                key.time = key.time / period * fitted;
            }
        }
        for group in effect.groups.iter_mut().filter(|group| lasting.holds(Some(&group.name))) {
            let Some(path) = group.path.as_mut().filter(|path| path.r#loop) else { continue };
            self.subject = format!("{:?}", group.name);
            let (count, fitted) = self.whole_cycles("the path's duration", path.duration);
            (path.duration, path.variations) = (fitted, variations(path.variations, count));
        }
        for cue in effect.cues.iter_mut().filter(|cue| lasting.holds(cue.group.as_deref())) {
            self.subject = format!("the cue {:?}", cue.name);
            cue.every =
                cue.every.map(|every| self.whole_cycles("the time between repeats", every).1.max(0.01));
        }
    }
}
