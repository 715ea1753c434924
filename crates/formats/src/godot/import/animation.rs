//! What a scene's animation players do to its nodes.

use std::collections::{BTreeMap, BTreeSet};

use super::channel::{Channel, bezier, track_keys};
use super::loader::Loader;
use super::tree::Tree;
use super::value::{Resource, Value};
use crate::error::{Fault, Parsed};
use crate::import::text;
use crate::report::Notes;

/// No node has so many properties, so any more would repeat them.
const MAX_CHANNELS: usize = 32;
const MAX_MERGED_KEYS: usize = 256;
/// How many players may start each other in a chain.
const MAX_CHAIN: usize = 4;

/// The channels of the animations that play, by node.
#[derive(Default)]
pub(super) struct Playing(BTreeMap<usize, Vec<Channel>>);

/// One animation, with those that it starts on other players.
#[derive(Default)]
struct Take {
    channels: Vec<(usize, Channel)>,
    /// Those other players.
    players: BTreeSet<usize>,
    /// Whether one of their animations loops, which is not kept.
    has_inner_loop: bool,
}

impl Playing {
    /// Each player plays the animation that starts the most particle nodes, or else the one that it would by itself.
    pub(super) fn of(tree: &Tree, loader: &Loader, notes: &mut Notes<'_>) -> Parsed<Self> {
        let mut chosen = Vec::new();
        for player in tree.of_class(|class| class == "AnimationPlayer") {
            let settings = tree.settings(player);
            let mut choices = Vec::new();
            for (name, value) in animations(settings, loader) {
                let is_automatic = name == settings.get("autoplay").text();
                match loader.open(&value) {
                    Ok(Some(animation)) if name != "RESET" => {
                        choices.push((is_automatic, Take::of(&animation, player, &[], tree, loader)?));
                    }
                    Err(Fault(cause)) if is_automatic => notes.dropped("autoplay", cause),
                    _ => {}
                }
            }
            let rank = |(is_automatic, take): &(bool, Take)| {
                (*is_automatic && take.starts() > 0, take.starts(), *is_automatic)
            };
            let best =
                choices.into_iter().rev().max_by_key(rank).filter(|choice| rank(choice) > (false, 0, false));
            chosen.extend(best.map(|(_, take)| (player, take)));
        }
        let driven: BTreeSet<_> = chosen.iter().flat_map(|(_, take)| &take.players).copied().collect();
        let mut playing = Self::default();
        for (_, take) in chosen.into_iter().filter(|(player, _)| !driven.contains(player)) {
            let detail = "an animation that is started by another animation plays only once";
            notes.approximated_if(take.has_inner_loop, "loop_mode", detail);
            for (node, channel) in take.channels {
                playing.add(node, channel);
            }
        }
        Ok(playing)
    }

    /// Tracks that drive one property over one span become one channel.
    fn add(&mut self, node: usize, channel: Channel) {
        let own = self.0.entry(node).or_default();
        let is_like = |other: &&mut Channel| {
            (&other.property, other.span()) == (&channel.property, channel.span())
                && other.curve.is_none()
                && channel.curve.is_none()
                && other.keys.len() < MAX_MERGED_KEYS
        };
        if let Some(other) = own.iter_mut().find(is_like) {
            other.keys.extend(channel.keys);
            other.keys.sort_by(|a, b| a.time.total_cmp(&b.time));
        } else if own.len() < MAX_CHANNELS {
            own.push(channel);
        }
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

impl Take {
    /// `outer` is the players that started this one, each with the time at which it did.
    fn of(
        animation: &Resource,
        player: usize,
        outer: &[(usize, f64)],
        tree: &Tree,
        loader: &Loader,
    ) -> Parsed<Self> {
        let (settings, mut take) = (tree.settings(player), Self::default());
        let root = Some(settings.get("root_node").text()).filter(|path| !path.is_empty()).unwrap_or("..");
        let Some(root) = tree.find(player, root) else { return Ok(take) };
        let speed =
            settings.number(settings.by_version("speed_scale", "playback_speed"), 1.0).abs().max(0.01);
        let start = outer.last().map_or(0.0, |own| own.1);
        let loop_mode = animation.whole(animation.by_version("loop_mode", "loop"), 0);
        let mut length = start + animation.number("length", 1.0) / speed;
        take.has_inner_loop = loop_mode != 0 && !outer.is_empty();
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
            // A transform track with a property moves a bone, and not the node.
            let is_of_bone = !property.is_empty() && (kind == "transform" || kind.ends_with("_3d"));
            let is_played = animation.is_on(&key("enabled"), true) && !is_of_bone;
            let Some(node) = tree.find(root, path).filter(|_| is_played) else { continue };
            let is_new = node != player && outer.iter().all(|own| own.0 != node);
            for (time, name) in clips(data).filter(|_| is_new && outer.len() < MAX_CHAIN) {
                let all = animations(tree.settings(node), loader);
                loader.budget.spend(tree.settings(node).properties.len() + 4 * all.len())?;
                let clip = all.iter().find(|own| own.0 == name).and_then(|own| loader.open(&own.1).ok()?);
                let Some(clip) = clip else { continue };
                let chain = [outer, &[(player, start + time.max(0.0) / speed)]].concat();
                let inner = Self::of(&clip, node, &chain, tree, loader)?;
                if loop_mode == 0 {
                    length = inner.channels.iter().map(|own| own.1.length).fold(length, f64::max);
                }
                take.channels.extend(inner.channels);
                take.players.extend(inner.players.into_iter().chain([node]));
                take.has_inner_loop |= inner.has_inner_loop;
            }
            for (property, mut keys) in
                track_keys(kind, property, data).into_iter().filter(|own| !own.1.is_empty())
            {
                keys.sort_by(|a, b| a.time.total_cmp(&b.time));
                for key in &mut keys {
                    key.time = start + key.time.max(0.0) / speed;
                }
                let channel = Channel {
                    property: text::excerpt(property),
                    curve: (kind == "bezier").then(|| bezier(&keys, speed)).flatten(),
                    keys,
                    is_stepped: data.get("update").number() == Some(1.0)
                        || animation.whole(&key("interp"), 1) == 0,
                    length,
                    loop_mode,
                    wraps: animation.is_on(&key("loop_wrap"), true),
                };
                take.channels.push((node, channel));
            }
        }
        for (_, channel) in &mut take.channels {
            (channel.length, channel.loop_mode) = (length.clamp(0.001, 1800.0), loop_mode);
        }
        Ok(take)
    }

    /// How many of its tracks start particles.
    fn starts(&self) -> usize {
        let is_start = |(_, channel): &&(usize, Channel)| {
            channel.property == "emitting" && channel.switches().any(|key| key.1)
        };
        self.channels.iter().filter(is_start).count()
    }
}

/// The names that a track gives a player to play, and when: as clips, as its current animation, or by calls.
fn clips(data: &Value) -> impl Iterator<Item = (f64, &str)> {
    let values = data.get("clips").items().iter().chain(data.get("values").items());
    let names = values.map(|value| match (value.get("method").text(), value.get("args").items()) {
        ("play", [name, ..]) => name.text(),
        _ => value.text(),
    });
    data.get("times").numbers().iter().copied().zip(names).filter(|own| !own.1.is_empty())
}
