//! Random effects, made by walking the model, so that a new parameter is covered by itself.

use sparkloom_core::Effect;
use sparkloom_core::model::{
    Animation, Builtin, Color, ColorTrack, Ease, Easing, Gradient, Input, InputKind, Key, KeyValue, Keyframe,
    Keys, Point, PointInput, Range, Rgb, Texture, Track, Trigger, Vector,
};
use sparkloom_core::param::{
    ANIMATE_KEY, Field, KIND_KEY, Record, Role, SlotMut, Unit, animatable_fields, walk_mut,
};

/// The input that beams, paths, flows and attractors name.
const POINT: &str = "point";

/// A source of random effects. It uses SplitMix64, so that a seed gives the same numbers everywhere.
pub struct RandomEffects {
    state: u64,
    /// The chance that a field is given a value.
    fullness: f64,
    /// The chance that a number is 0 or on a limit, instead of within its slider.
    wildness: f64,
}

impl RandomEffects {
    /// `fullness` is the chance that a field is given a value, and `wildness` that a number is extreme.
    pub fn new(seed: u64, fullness: f64, wildness: f64) -> Self {
        Self { state: seed, fullness, wildness }
    }

    /// The next random number, from 0 up to 1.
    pub fn fraction(&mut self) -> f64 {
        self.state = self.state.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let x = (self.state ^ (self.state >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let x = (x ^ (x >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        (x >> 11) as f64 / (1_u64 << 53) as f64
    }

    fn below(&mut self, count: usize) -> usize {
        (self.fraction() * count as f64) as usize
    }

    /// An effect that passes its check, and is small enough to play quickly.
    pub fn effect(&mut self) -> Effect {
        loop {
            let mut effect = Effect::default();
            self.record(&mut effect);
            self.mend(&mut effect);
            if effect.check().is_ok() {
                return effect;
            }
        }
    }

    /// Makes names and references agree, and bounds the work.
    fn mend(&mut self, effect: &mut Effect) {
        let (emitters, groups) = (effect.emitters.len(), effect.groups.len());
        for group in effect.memberships() {
            *group = group.take().filter(|_| groups > 0).map(|_| self.below(groups).to_string());
        }
        for (index, group) in effect.groups.iter_mut().enumerate() {
            group.name = index.to_string();
            group.parent = index.checked_sub(1).map(|outer| outer.to_string());
            group.delay = group.delay.min(0.2);
            if let Some(path) = &mut group.path {
                path.duration = (path.duration / 4.0).max(0.05);
                path.then = path.then.take().filter(|_| index + 1 < groups).map(|_| (index + 1).to_string());
            }
        }
        for (index, texture) in effect.textures.iter_mut().enumerate() {
            texture.name = index.to_string();
            (texture.size, texture.variants) =
                (texture.size.map(|side| side.min(16.0)), texture.variants.min(3));
        }
        for (index, input) in effect.inputs.iter_mut().enumerate() {
            input.name = index.to_string();
            if let InputKind::Number(number) = &mut input.kind {
                (number.min, number.max) = (number.min.min(number.value), number.max.max(number.value));
            }
        }
        let mut names_point = false;
        walk_mut(effect, &mut |_, field, slot| {
            names_point |= field.role == Role::Point && matches!(slot, SlotMut::Text(_))
                || matches!(slot, SlotMut::Point(_));
        });
        if names_point {
            let kind = InputKind::Point(PointInput::default());
            effect.inputs.push(Input { name: POINT.to_owned(), ..kind.into() });
        }
        for (index, emitter) in effect.emitters.iter_mut().enumerate() {
            emitter.name = index.to_string();
            emitter.children.retain(|_| index + 1 < emitters);
            for child in &mut emitter.children {
                child.emitter = (index + 1 + self.below(emitters - index - 1)).to_string();
                child.group = None;
            }
            let emission = &mut emitter.emission;
            (emission.prewarm, emission.delay) = (emission.prewarm.min(0.3), emission.delay.min(0.3));
            if let Some(sustain) = &mut emission.sustain {
                sustain.to = sustain.to.min(emission.duration.unwrap_or(1.0));
                sustain.from = sustain.from.min(sustain.to / 2.0);
            }
            if emission.rate.is_zero() {
                emission.rate = Track::fixed(50.0);
            }
            if let Some(rect) = &mut emitter.look.rect {
                *rect = rect.map(|side| side.max(1.0));
            }
            let is_small = emitter.children.is_empty() && index == 0 && emission.rate.bounds().max() < 500.0;
            let is_small = is_small
                && emission.bursts.is_empty()
                && emitter.pattern.is_none()
                && effect.inputs.is_empty();
            emitter.capacity =
                emitter.capacity.or((!is_small).then_some(150)).map(|capacity| capacity.min(300));
        }
        self.play_groups(effect);
    }

    /// Has some links play a group in place of an emitter, and drops the links that a sub-effect would part.
    fn play_groups(&mut self, effect: &mut Effect) {
        for index in 0..effect.emitters.len() {
            // Each group is inside the one before, so those after an emitter's own are not around it.
            let next = effect.emitters[index]
                .group
                .as_ref()
                .map_or(0, |own| effect.group_index(own).map_or(0, |own| own + 1));
            let (parent, rest) = effect.emitters[index..].split_first_mut().expect("the index is in range");
            let Some(link) = parent.children.first_mut().filter(|_| next < effect.groups.len()) else {
                continue;
            };
            (link.emitter, link.group, link.count) =
                (String::new(), Some(next.to_string()), Range::fixed(1.0));
            link.on = [Trigger::Birth, Trigger::Death, Trigger::Hit][self.below(3)];
            // A few short plays, so that the test stays quick.
            (parent.capacity, parent.emission.rate, parent.emission.per_distance) =
                (Some(4), Track::fixed(9.0), 0.0);
            parent.emission.bursts.clear();
            if let Some(pattern) = &mut parent.pattern {
                pattern.count = 3;
            }
            rest[0].group = Some(next.to_string());
        }
        for index in 0..effect.emitters.len() {
            let scope = |index: usize| effect.sub_effect_around(effect.emitters[index].group.as_deref());
            let is_apart: Vec<_> =
                (0..effect.emitters.len()).map(|other| scope(other) != scope(index)).collect();
            let is_played = scope(index).is_some();
            let emitter = &mut effect.emitters[index];
            emitter
                .children
                .retain(|link| link.emitter.parse().map_or(true, |child: usize| !is_apart[child]));
            if is_played && self.below(4) > 0 {
                (emitter.emission.duration, emitter.emission.sustain) = (Some(0.3), None);
                (emitter.emission.r#loop, emitter.life_hold, emitter.capacity) = (false, None, Some(20));
            }
        }
    }

    fn record(&mut self, record: &mut dyn Record) {
        if let Some(kind) = record.kind_mut() {
            kind.select(self.below(kind.options().len()));
        }
        for field in record.fields().into_iter().filter(|field| field.key != KIND_KEY) {
            if field.required || self.fraction() < self.fullness {
                self.slot(record.get_mut(field.key).expect("a record has its own fields").slot_mut(), field);
            }
        }
        if record.get(ANIMATE_KEY).is_some() && self.fraction() < self.fullness {
            let animation = self.animation(record);
            record.get_mut(ANIMATE_KEY).expect("it was just found").assign(&animation);
        }
    }

    /// Keys for about half of the fields that take them.
    fn animation(&mut self, record: &dyn Record) -> Animation {
        let mut animation = Animation::default();
        for driven in animatable_fields(record) {
            for _ in 0..self.below(2) * (1 + self.below(3)) {
                let value = match driven.neutral {
                    KeyValue::Color(_) => KeyValue::Color(self.rgb()),
                    KeyValue::Vector(_) => {
                        driven.neutral.with_numbers([(); 3].map(|()| self.number(&driven.field)))
                    }
                    _ => KeyValue::Number(self.number(&driven.field)),
                };
                let mut key = Keyframe::new(self.below(20) as f64 * 0.07, value);
                key.ease = Ease::ALL[self.below(Ease::ALL.len())];
                animation.set_key(&driven.path, key);
            }
        }
        if !animation.is_empty() {
            (animation.r#loop, animation.delay) = (self.below(2) == 0, self.below(2) as f64 * 0.11);
        }
        animation
    }

    fn slot(&mut self, slot: SlotMut<'_>, field: &Field) {
        match slot {
            SlotMut::Switch(value) => *value = !*value,
            SlotMut::Whole(value) => *value = self.number(field) as u32,
            SlotMut::Number(value) => *value = self.number(field),
            SlotMut::Text(value) if field.role == Role::Text => *value = format!("\"é\\\n{}", self.below(9)),
            SlotMut::Text(value) if field.role == Role::Point => POINT.clone_into(value),
            // Its keys depend on the rest of its record, so they come last.
            SlotMut::Animation(_) => {}
            SlotMut::Text(value) => "0".clone_into(value),
            SlotMut::Numbers(values) => values.fill_with(|| self.number(field)),
            SlotMut::Range(value) => *value = self.range(field),
            SlotMut::Vector(value) => {
                *value = Vector::new(self.number(field), self.number(field), self.number(field));
            }
            SlotMut::Point(value) => {
                *value = match self.below(3) {
                    0 => Point::Input(POINT.to_owned()),
                    _ => Point::At(Vector::new(self.number(field), self.number(field), self.number(field))),
                };
            }
            SlotMut::RandomVector(value) => [value.x, value.y, value.z] = [(); 3].map(|()| self.range(field)),
            SlotMut::Keys(value) => *value = self.keys(),
            SlotMut::Easing(value) => *value = Easing::Keys(self.keys()),
            SlotMut::Track(value) => *value = self.track(field),
            SlotMut::Rgb(value) => *value = self.rgb(),
            SlotMut::ColorTrack(value) => {
                *value = ColorTrack::through(self.keys().0.iter().map(|key| (key.t, self.color())).collect());
            }
            SlotMut::Gradient(value) => {
                *value = Gradient(self.keys().0.iter().map(|key| (key.t, self.rgb())).collect());
            }
            SlotMut::Texture(value) if self.below(3) == 0 => *value = Texture::File("art/a b.png".to_owned()),
            SlotMut::Texture(value) => {
                *value = Texture::Builtin([Builtin::Square, Builtin::Ring][self.below(2)]);
            }
            SlotMut::Choice(value) => value.select(1 + self.below(value.options().len() - 1)),
            SlotMut::Record(value) => self.record(value),
            SlotMut::Optional(value) => self.slot(value.insert(), field),
            SlotMut::List(list) => {
                for _ in 0..=self.below(3) {
                    self.slot(list.push(), field);
                }
            }
        }
    }

    fn number(&mut self, field: &Field) -> f64 {
        let [low, high] = field.limits;
        if self.fraction() < self.wildness {
            // The greatest counts would only make the test slow.
            return [low, 0.0, 1e-9, if field.unit == Unit::Count { 9.0 } else { high }][self.below(4)]
                .clamp(low, high);
        }
        (field.slider[0] + (field.slider[1] - field.slider[0]) * self.fraction()).clamp(low, high)
    }

    fn range(&mut self, field: &Field) -> Range {
        Range::new(self.number(field), self.number(field))
    }

    fn keys(&mut self) -> Keys {
        let mut times: Vec<_> = (0..=self.below(4)).map(|_| self.below(5) as f64 / 4.0).collect();
        times.sort_by(f64::total_cmp);
        Keys(
            times
                .into_iter()
                .map(|t| Key { t, value: self.fraction(), ease: Ease::ALL[self.below(Ease::ALL.len())] })
                .collect(),
        )
    }

    fn track(&mut self, field: &Field) -> Track {
        let mut track = Track::from(self.range(field));
        match self.below(4) {
            0 => track.end = Some(self.range(field)),
            1 => (track.end, track.ease) = (Some(self.range(field)), Easing::Named(Ease::ALL[self.below(8)])),
            2 => {
                (track.curve, track.change, track.scale) =
                    (Some(self.keys()), Range::new(-0.5, 0.0), Range::new(0.5, 0.8));
            }
            _ => {}
        }
        if track.curve.is_some() && self.fraction() < self.fullness {
            (track.tangents, track.second_tangents) = (vec![[0.5, -0.5]], vec![[0.0, 0.25]; 2]);
            track.second_curve = (self.below(2) == 0).then(|| self.keys());
        }
        track
    }

    fn rgb(&mut self) -> Rgb {
        Rgb([(); 3].map(|()| self.below(256) as u8))
    }

    fn color(&mut self) -> Color {
        let (a, b) = (self.rgb(), self.rgb());
        [Color::Solid(a), Color::Pick(vec![a, b]), Color::Between(a, b), Color::Channels(a, b)][self.below(4)]
            .clone()
    }
}
