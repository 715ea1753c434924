//! Godot's recordings, read back as its scripts and shader read them. `cargo xtask godot test` plays them.

use base64::Engine;
use serde_json::{Value, json};
use sparkloom_core::draw::{Instance, StripVertex};
use sparkloom_core::{DrawList, Effect, Images, Plan, Player};
use sparkloom_export::{Target, recorded_effect};

use crate::support::{decode, effect, export, mentions, refusal, square, torch};

const GODOT: Target = Target::Engine(sparkloom_formats::Target::Godot);
const TIMING_WORD: usize = 28;

struct Recording {
    index: Value,
    words: Vec<u32>,
}

fn number(value: &Value) -> usize {
    value.as_u64().expect("it is a whole number") as usize
}

impl Recording {
    fn of(effect: &Effect) -> Self {
        let text = String::from_utf8(export(effect, GODOT).bytes("fx.recording.tres")).expect("it is text");
        let field = |name: &str| -> String {
            let value = text.lines().find_map(|line| line.strip_prefix(name)?.strip_prefix(" = "));
            serde_json::from_str(value.expect("it has the field")).expect("it is a string")
        };
        let png = base64::engine::general_purpose::STANDARD.decode(field("words")).expect("it is base64");
        Self {
            index: field("index").parse().expect("it is JSON"),
            words: bytemuck::pod_collect_to_vec(&decode(&png)),
        }
    }

    fn word(&self, batch: usize, record: u32, word: usize) -> u32 {
        let columns = &self.index["columns"][batch];
        self.words[number(&columns[2 * word]) + number(&columns[2 * word + 1]) * record as usize]
    }

    /// The records of a batch that show this share of the way through a tick.
    fn shown(&self, take: usize, batch: usize, tick: usize, share: u8) -> Vec<u32> {
        let starts = &self.index["takes"][take]["starts"][batch];
        let records = self.words[number(&starts[tick])..number(&starts[tick + 1])].iter().copied();
        let is_alive = |&record: &u32| {
            let [.., from, until] = self.word(batch, record, TIMING_WORD).to_le_bytes();
            (from..=until).contains(&share)
        };
        records.filter(is_alive).collect()
    }

    fn quad(&self, record: u32) -> Instance {
        bytemuck::cast(std::array::from_fn::<_, 8, _>(|word| self.word(0, record, word)))
    }
}

fn played(effect: &Effect, seed: u32, ticks: f64) -> DrawList {
    let images = Images::default();
    let plan = Plan::new(&recorded_effect(effect, &images).expect("it can be recorded"), &images)
        .expect("it is valid");
    let (mut player, mut list) = (Player::with_seed(&plan, seed), DrawList::default());
    player.advance_to(ticks / 60.0);
    player.draw(&mut list);
    list
}

fn assert_near(found: &[f32], wanted: &[f32], within: f32) {
    assert!(found.iter().zip(wanted).all(|(a, b)| (a - b).abs() <= within), "{found:?} is not {wanted:?}");
}

#[test]
fn each_seed_has_the_effects_particles_at_and_between_ticks() {
    let fire = torch(&json!({ "recorded": true, "seeds": 2 }));
    let recording = Recording::of(&fire);
    for (take, tick, share) in
        (0..2).flat_map(|take| (0..170).flat_map(move |tick| [(take, tick, 0), (take, tick, 100)]))
    {
        let part = f32::from(share) / 255.0;
        let list = played(&fire, fire.seed + take as u32, tick as f64 + f64::from(part));
        let records = recording.shown(take, 0, tick, share);
        assert_eq!(records.len(), list.instances().len(), "at {tick} and {share}");
        for (record, wanted) in records.into_iter().zip(list.instances()) {
            let [own, next] = [record, record + 1].map(|record| recording.quad(record));
            let position =
                [0, 1].map(|axis| own.position[axis] + (next.position[axis] - own.position[axis]) * part);
            assert_near(&position, &wanted.position, if share == 0 { 0.002 } else { 1.0 });
            assert!(share > 0 || own.color == wanted.color);
        }
    }
}

#[test]
fn a_loops_last_tick_leads_to_its_first() {
    let recording = Recording::of(&torch(&json!({ "recorded": true, "frames": 45 })));
    let (start, ticks) =
        (number(&recording.index["loop_start"]), number(&recording.index["takes"][0]["ticks"]));
    assert_eq!(ticks - start, 90);
    let after_last =
        recording.shown(0, 0, ticks - 1, u8::MAX).into_iter().map(|record| recording.quad(record + 1));
    let first: Vec<_> =
        recording.shown(0, 0, start, 0).into_iter().map(|record| recording.quad(record)).collect();
    let after_last: Vec<_> = after_last.collect();
    assert!(
        first.len() > 10 && first.iter().all(|quad| after_last.contains(quad)),
        "{first:?}\n{after_last:?}"
    );
}

#[test]
fn a_trails_points_lead_to_the_same_trails_points_as_others_die() {
    let emitter = json!({ "emission": { "rate": 20, "duration": 0.5 }, "life": [0.2, 0.6], "speed": 120, "trail": { "strip": { "sprites": false } } });
    let sparks = effect(json!({ "emitters": [emitter], "export": { "recorded": true } }));
    let recording = Recording::of(&sparks);
    let vertex = |record| {
        bytemuck::cast::<_, StripVertex>(std::array::from_fn::<_, 10, _>(|word| {
            recording.word(0, record, word)
        }))
    };
    for tick in 5..40 {
        let (corners, list) = (recording.shown(0, 0, tick, 0), played(&sparks, sparks.seed, tick as f64));
        assert!(corners.len() == list.strip_indices().len() / 6 * 4 && !corners.is_empty());
        assert_near(&vertex(corners[0]).position, &list.strip_vertices()[0].position, 0.002);
        for corner in corners {
            assert_near(&vertex(corner + 1).position, &vertex(corner).position, 2.01);
        }
    }
}

#[test]
fn what_never_changes_is_kept_once() {
    let recording = Recording::of(&square(&json!({ "recorded": true })));
    let changing = (0..8).filter(|word| recording.index["columns"][0][2 * word + 1] == 1);
    assert_eq!(changing.collect::<Vec<_>>(), [0]);
    assert_eq!(recording.index["loop_start"], -1);
}

#[test]
fn a_large_recording_loses_its_start_and_a_larger_one_is_refused() {
    let crowd = |rate: u32, life: u32, frames: u32| {
        let emitter =
            json!({ "emission": { "rate": rate }, "life": life, "speed": [10, 100], "spin": [0, 90] });
        effect(json!({ "emitters": [emitter], "export": { "recorded": true, "frames": frames } }))
    };
    assert!(mentions(&export(&crowd(500, 20, 3), GODOT).report.notes, "starts already running"));
    let refused = refusal(&crowd(50_000, 1, 300), GODOT);
    assert!(
        ["more than 64 MB", "--runtime", "--baked"].iter().all(|words| refused.contains(words)),
        "{refused}"
    );
    let slow = json!({ "emission": { "bursts": [{}] }, "life": 601 });
    assert!(
        refusal(&effect(json!({ "emitters": [slow], "export": { "recorded": true } })), GODOT)
            .contains("600 s")
    );
}
