//! What a scene's animation players do to its nodes.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::loader::Loader;
use super::tree::Tree;
use super::value::{Resource, Value};
use crate::error::{Fault, Parsed};
use crate::import::hierarchy::Span;
use crate::import::text;
use crate::import::tracks::{Hermite, Knot};
use crate::report::Notes;

/// The keys of one property of one node.
pub(super) struct Channel {
    /// As the track names it: `position`, `position:x` or `process_material:color`.
    pub(super) property: String,
    /// At least one, in order. Their times are the effect's seconds.
    keys: Vec<Key>,
    is_stepped: bool,
    /// A Bézier track's curve, in place of straight lines.
    curve: Option<Hermite>,
    /// How long the animation takes, one way.
    length: f64,
    /// 0 plays once, 1 loops, and 2 goes to and fro.
    loop_mode: u32,
    /// Whether a loop moves on from the last key to the first.
    wraps: bool,
}

struct Key {
    time: f64,
    /// The exponent of the ease toward the next key. Below 0 it eases in and out.
    transition: f64,
    value: Vec<f64>,
}

/// The channels of the animations that play, by node.
#[derive(Default)]
pub(super) struct Playing(BTreeMap<usize, Vec<Channel>>);

impl Playing {
    /// Each player plays the animation that starts the most particle nodes, or else the one that it would by itself.
    pub(super) fn of(tree: &Tree, loader: &Loader, notes: &mut Notes<'_>) -> Parsed<Self> {
        let mut playing = Self::default();
        for player in tree.of_class(|class| class == "AnimationPlayer") {
            let settings = tree.settings(player);
            let Some(root) = tree.find(
                player,
                Some(settings.get("root_node").text()).filter(|path| !path.is_empty()).unwrap_or(".."),
            ) else {
                continue;
            };
            let speed =
                settings.number(settings.by_version("speed_scale", "playback_speed"), 1.0).abs().max(0.01);
            let mut choices = Vec::new();
            for (name, value) in animations(settings, loader) {
                let is_automatic = name == settings.get("autoplay").text();
                match loader.open(&value) {
                    Ok(Some(animation)) if name != "RESET" => {
                        choices.push((is_automatic, channels(&animation, speed, root, tree, loader)?));
                    }
                    Err(Fault(cause)) if is_automatic => notes.dropped("autoplay", cause),
                    _ => {}
                }
            }
            let starts = |channels: &[(usize, Channel)]| {
                let is_start = |(_, channel): &&(usize, Channel)| {
                    channel.property == "emitting" && channel.switches().any(|key| key.1)
                };
                channels.iter().filter(is_start).count()
            };
            let rank = |(is_automatic, channels): &(bool, Vec<_>)| {
                (*is_automatic && starts(channels) > 0, starts(channels), *is_automatic)
            };
            let chosen =
                choices.into_iter().rev().max_by_key(rank).filter(|choice| rank(choice) > (false, 0, false));
            for (node, channel) in chosen.into_iter().flat_map(|choice| choice.1) {
                let own = playing.0.entry(node).or_default();
                // No node has so many properties, so any more would repeat them.
                if own.len() < 32 {
                    own.push(channel);
                }
            }
        }
        Ok(playing)
    }

    pub(super) fn channels(&self, node: usize) -> impl Iterator<Item = &Channel> {
        self.0.get(&node).into_iter().flatten()
    }

    pub(super) fn channel(&self, node: usize, property: &str) -> Option<&Channel> {
        self.channels(node).find(|channel| channel.property == property)
    }

    /// Changes the numbers of a property to what its channels give at a time. Says whether it has any.
    pub(super) fn apply(&self, node: usize, property: &str, time: f64, numbers: &mut [f64]) -> bool {
        let own = self.channels(node).filter(|channel| channel.whole_property() == property);
        own.fold(false, |_, channel| {
            let part = channel.property.split_once(':').map_or("x", |(_, part)| part);
            let first = "xyzw".find(part).or("rgba".find(part)).unwrap_or(0);
            numbers.iter_mut().skip(first).zip(channel.at(time)).for_each(|(number, value)| *number = value);
            true
        })
    }
}

impl Channel {
    /// The property without its part: `position` for `position:x`.
    pub(super) fn whole_property(&self) -> &str {
        self.property.split(':').next().unwrap_or_default()
    }

    pub(super) fn span(&self) -> Span {
        Span {
            seconds: if self.loop_mode == 2 { 2.0 * self.length } else { self.length },
            loops: self.loop_mode != 0,
        }
    }

    pub(super) fn changes(&self) -> bool {
        self.keys.iter().any(|key| key.value != self.keys[0].value)
    }

    /// The keys of a switch.
    pub(super) fn switches(&self) -> impl Iterator<Item = (f64, bool)> {
        self.keys
            .iter()
            .filter(|key| key.time <= self.length)
            .map(|key| (key.time, key.value.iter().any(|&on| on != 0.0)))
    }

    pub(super) fn at(&self, time: f64) -> Vec<f64> {
        // The very end of a loop counts as its end, and not as the next one's start.
        let time = match self.loop_mode {
            2 => self.length - (time % (2.0 * self.length) - self.length).abs(),
            1 if time > self.length => time % self.length,
            _ => time.min(self.length),
        };
        if let Some(curve) = &self.curve {
            return vec![curve.at(time)];
        }
        let (passed, last) = (self.keys.partition_point(|key| key.time <= time), self.keys.len() - 1);
        let wraps = self.loop_mode == 1 && self.wraps;
        let (from, to, shifts) = match passed {
            0 if wraps => (last, 0, [-self.length, 0.0]),
            _ if passed > last && wraps => (last, 0, [0.0, self.length]),
            _ => (passed.saturating_sub(1), passed.min(last), [0.0; 2]),
        };
        let (from, to) = (&self.keys[from], &self.keys[to]);
        let (start, end) = (from.time + shifts[0], to.time + shifts[1]);
        let share = if end > start && !self.is_stepped {
            ease((time - start) / (end - start), from.transition)
        } else {
            0.0
        };
        // A quaternion and its negative are one rotation, and the nearer is meant.
        let is_far = self.property == "quaternion"
            && from.value.iter().zip(&to.value).map(|(a, b)| a * b).sum::<f64>() < 0.0;
        from.value
            .iter()
            .zip(&to.value)
            .map(|(from, &to)| from + (if is_far { -to } else { to } - from) * share)
            .collect()
    }
}

fn ease(share: f64, exponent: f64) -> f64 {
    let share = share.clamp(0.0, 1.0);
    match exponent {
        0.0 => 0.0,
        1.0.. => share.powf(exponent),
        0.0.. => 1.0 - (1.0 - share).powf(exponent.recip()),
        _ if share < 0.5 => (2.0 * share).powf(-exponent) / 2.0,
        _ => 1.0 - (2.0 - 2.0 * share).powf(-exponent) / 2.0,
    }
}

/// A player's animations, by the names that `autoplay` uses.
fn animations(player: &Resource, loader: &Loader) -> Vec<(String, Value)> {
    let under = |prefix: &'static str| {
        player.properties.iter().filter_map(move |(key, value)| Some((key.strip_prefix(prefix)?, value)))
    };
    let mut all: Vec<_> = under("anims/").map(|(name, value)| (name.to_owned(), value.clone())).collect();
    let libraries = player.get("libraries").members().map(|(name, value)| (name.as_str(), value));
    for (name, library) in libraries.chain(under("libraries/")).take(64) {
        let prefix = if name.is_empty() { String::new() } else { format!("{}/", text::excerpt(name)) };
        match loader.open(library) {
            Ok(library) => {
                let members = library.iter().flat_map(|library| library.get("_data").members()).take(256);
                all.extend(members.map(|(name, value)| (format!("{prefix}{name}"), value.clone())));
            }
            // It fails again where it is opened, and is reported there.
            Err(_) => all.push((player.get("autoplay").text().to_owned(), library.clone())),
        }
    }
    all.retain(|(name, _)| !name.is_empty());
    all
}

fn channels(
    animation: &Rc<Resource>,
    speed: f64,
    root: usize,
    tree: &Tree,
    loader: &Loader,
) -> Parsed<Vec<(usize, Channel)>> {
    let mut channels = Vec::new();
    loader.budget.spend(1)?;
    for index in 0.. {
        let key = |name: &str| format!("tracks/{index}/{name}");
        let (kind, path, data) = (
            animation.get(&key("type")).text(),
            animation.get(&key("path")).text(),
            animation.get(&key("keys")),
        );
        if kind.is_empty() {
            break;
        }
        loader
            .budget
            .spend(16 + path.len() + data.get("times").numbers().len() + data.numbers().len() / 4)?;
        let (path, property) = path.split_once(':').unwrap_or((path, ""));
        let Some(node) = tree.find(root, path).filter(|_| animation.is_on(&key("enabled"), true)) else {
            continue;
        };
        // A transform track with a property moves a bone, and not the node.
        let is_of_bone = !property.is_empty() && (kind == "transform" || kind.ends_with("_3d"));
        for (property, mut keys) in
            track_keys(kind, property, data).into_iter().filter(|own| !own.1.is_empty() && !is_of_bone)
        {
            keys.sort_by(|a, b| a.time.total_cmp(&b.time));
            for key in &mut keys {
                key.time = key.time.max(0.0) / speed;
            }
            let channel = Channel {
                property: text::excerpt(property),
                curve: (kind == "bezier").then(|| bezier(&keys, speed)).flatten(),
                keys,
                is_stepped: data.get("update").number() == Some(1.0)
                    || animation.whole(&key("interp"), 1) == 0,
                length: (animation.number("length", 1.0) / speed).clamp(0.001, 1800.0),
                loop_mode: animation.whole(animation.by_version("loop_mode", "loop"), 0),
                wraps: animation.is_on(&key("loop_wrap"), true),
            };
            channels.push((node, channel));
        }
    }
    Ok(channels)
}

/// The properties that a track drives, each with its keys.
fn track_keys<'a>(kind: &str, property: &'a str, data: &Value) -> Vec<(&'a str, Vec<Key>)> {
    let times = || data.get("times").numbers().iter().copied();
    let plain = |(time, value): (f64, &[f64])| Key {
        time,
        transition: 1.0,
        value: value.iter().copied().take(12).collect(),
    };
    // A 3D track's keys are one array: a time, a transition and the numbers of each.
    let packed = |stride: usize, part: std::ops::Range<usize>| {
        let keys = data.numbers().chunks_exact(stride);
        keys.map(|key| Key { transition: key[1], ..plain((key[0], &key[part.clone()])) }).collect()
    };
    match kind {
        "value" => {
            let transitions = data.get("transitions").numbers().iter().chain(std::iter::repeat(&1.0));
            let keys = times().zip(data.get("values").items().iter().map(Value::numbers)).map(plain);
            vec![(
                property,
                keys.zip(transitions).map(|(key, &transition)| Key { transition, ..key }).collect(),
            )]
        }
        "bezier" => {
            vec![(property, times().zip(data.get("points").numbers().chunks_exact(5)).map(plain).collect())]
        }
        "method" => {
            let switch =
                |(time, call): (f64, &Value)| match (call.get("method").text(), call.get("args").items()) {
                    ("restart", _) => Some(plain((time, &[1.0]))),
                    ("set_emitting", [on]) => Some(plain((time, on.numbers()))),
                    _ => None,
                };
            vec![("emitting", times().zip(data.get("values").items()).filter_map(switch).collect())]
        }
        "position_3d" => vec![("position", packed(5, 2..5))],
        "rotation_3d" => vec![("quaternion", packed(6, 2..6))],
        "scale_3d" => vec![("scale", packed(5, 2..5))],
        "transform" => vec![
            ("position", packed(12, 2..5)),
            ("quaternion", packed(12, 5..9)),
            ("scale", packed(12, 9..12)),
        ],
        _ => Vec::new(),
    }
}

/// A key is a value and two handles. The curve leaves each key along its handle.
fn bezier(keys: &[Key], speed: f64) -> Option<Hermite> {
    let knot = |key: &Key| {
        let slope = |handle: &[f64]| if handle[0].abs() > 1e-6 { speed * handle[1] / handle[0] } else { 0.0 };
        Knot { time: key.time, value: key.value[0], slopes: [slope(&key.value[1..]), slope(&key.value[3..])] }
    };
    Hermite::through(keys.iter().map(knot).collect())
}
