//! What can be learnt of an effect only by playing it through: when its sub-effects play, and how its particles fly.
//!
//! It is played a little in each frame, apart from the preview. Until that is done, the last findings stand.

use std::time::Duration;

use glam::Vec3;
use sparkloom_core::{PlayInfo, Player};

use super::{Allowance, FRAME, full_duration};

/// The most time that one frame spends on it.
const SLICE: Duration = Duration::from_millis(4);
/// The most of an effect that is played, in seconds.
const HORIZON: f64 = 30.0;
/// The most plays of one sub-effect that are noted.
const MAX_PLAYS: usize = 200;
/// How many of an emitter's first particles are followed.
const FOLLOWED: usize = 15;
/// How many of its particles are looked through for them.
const SEARCHED: usize = 4096;

#[derive(Default)]
pub(crate) struct Survey {
    /// Each as it began, but with its stop, and with the name of its group. In order of time for each group.
    plays: Vec<(String, PlayInfo)>,
    /// An emitter's index, and where its typical particle is at each frame of its life.
    flight: Option<(usize, Vec<Vec3>)>,
    /// When that emitter first had a particle, in seconds.
    first_birth: Option<f64>,
    /// The emitter whose flight is wanted.
    emitter: Option<usize>,
    run: Option<Run>,
}

struct Run {
    player: Player,
    frames: std::ops::RangeInclusive<u32>,
    plays: Vec<PlayInfo>,
    first_birth: Option<f64>,
    /// By particle id.
    flights: Vec<(u64, Vec<Vec3>)>,
}

impl Survey {
    /// The plays of a sub-effect, earliest first.
    pub(crate) fn plays_of<'a>(&'a self, group: &'a str) -> impl Iterator<Item = &'a PlayInfo> {
        self.plays.iter().filter(move |(name, _)| name == group).map(|(_, play)| play)
    }

    /// Where an emitter's typical particle is at each frame of its life. Empty unless that is known.
    pub(crate) fn flight_of(&self, emitter: usize) -> &[Vec3] {
        self.flight.as_ref().filter(|(own, _)| *own == emitter).map_or(&[], |(_, flight)| flight)
    }

    /// When an emitter first has a particle, if that is known.
    pub(crate) fn first_birth(&self, emitter: usize) -> Option<f64> {
        self.first_birth.filter(|_| !self.flight_of(emitter).is_empty())
    }

    pub(super) fn is_under_way(&self) -> bool {
        self.run.is_some()
    }

    /// Begins again, with a player that has not been advanced.
    pub(super) fn restart(&mut self, player: Player, emitter: Option<usize>) {
        let last = (full_duration(player.plan()).min(HORIZON) / FRAME).ceil() as u32;
        self.emitter = emitter.filter(|&index| index < player.plan().effect().emitters.len());
        self.run =
            Some(Run { player, frames: 0..=last, plays: Vec::new(), first_birth: None, flights: Vec::new() });
    }

    pub(super) fn is_for(&self, emitter: Option<usize>) -> bool {
        self.emitter == emitter
    }

    pub(super) fn advance(&mut self) {
        let Some(mut run) = self.run.take() else { return };
        if !run.advance(self.emitter) {
            self.run = Some(run);
            return;
        }
        let groups = &run.player.plan().effect().groups;
        self.plays = run.plays.iter().map(|play| (groups[play.group].name.clone(), *play)).collect();
        self.first_birth = run.first_birth;
        self.flight = self.emitter.zip(typical(run.flights));
    }
}

impl Run {
    /// Gives whether it is over.
    fn advance(&mut self, emitter: Option<usize>) -> bool {
        let (mut allowance, has_plays) =
            (Allowance::new(SLICE), self.player.plan().effect().has_sub_effects());
        while !self.frames.is_empty() {
            if !self.player.advance_to_paced(f64::from(*self.frames.start()) * FRAME, &mut allowance) {
                return false;
            }
            self.frames.next();
            self.note_plays();
            let is_following = emitter.is_some_and(|emitter| self.follow(emitter));
            if self.player.is_finished() || (!has_plays && !is_following) {
                break;
            }
        }
        true
    }

    fn note_plays(&mut self) {
        let live: Vec<_> = self.player.plays().collect();
        for own in live.chunk_by(|a, b| a.group == b.group) {
            let known = self.plays.iter().filter(|known| known.group == own[0].group);
            let (count, latest) =
                known.fold((0, f64::MIN), |(count, latest), known| (count + 1, latest.max(known.start)));
            let first_new = self.plays.len();
            // Those that began in a prewarm have no place on the timeline.
            let new = own.iter().filter(|play| play.start > latest && play.start >= 0.0);
            self.plays.extend(new.take(MAX_PLAYS - count));
            self.plays[first_new..].sort_by(|a, b| a.start.total_cmp(&b.start));
            for stopped in own.iter().filter(|play| play.stop.is_some()).take(MAX_PLAYS) {
                let is_same =
                    |known: &&mut PlayInfo| (known.group, known.start) == (stopped.group, stopped.start);
                self.plays
                    .iter_mut()
                    .filter(is_same)
                    .for_each(|known| known.stop = known.stop.or(stopped.stop));
            }
        }
    }

    /// Gives whether there may be more to follow.
    fn follow(&mut self, emitter: usize) -> bool {
        let mut is_any_alive = false;
        for particle in self.player.emitter_particles(emitter).take(SEARCHED) {
            let known = self.flights.iter().position(|(id, _)| *id == particle.id);
            match known {
                Some(index) => self.flights[index].1.push(particle.position.into()),
                None if self.flights.len() < FOLLOWED => {
                    self.flights.push((particle.id, vec![particle.position.into()]));
                }
                None => continue,
            }
            self.first_birth.get_or_insert(self.player.time() - f64::from(particle.age));
            is_any_alive = true;
        }
        is_any_alive || self.flights.len() < FOLLOWED
    }
}

/// The flight whose ends are nearest to those of all the others.
fn typical(flights: Vec<(u64, Vec<Vec3>)>) -> Option<Vec<Vec3>> {
    let ends: Vec<_> = flights.iter().map(|(_, flight)| [flight[0], flight[flight.len() - 1]]).collect();
    let oddity = |own: usize| -> f32 {
        ends.iter().map(|[first, last]| first.distance(ends[own][0]) + last.distance(ends[own][1])).sum()
    };
    let best = (0..flights.len()).min_by(|&a, &b| oddity(a).total_cmp(&oddity(b)))?;
    flights.into_iter().nth(best).map(|(_, flight)| flight)
}

#[cfg(test)]
mod tests {
    use sparkloom_core::{Effect, Images, Plan};

    use super::*;

    #[test]
    fn the_typical_flight_is_a_real_particles_from_the_middle_of_the_spread() {
        let json = r#"{ "version": 1, "emitters": [{ "emission": { "rate": 40 }, "angle": [30, 150], "speed": 100, "gravity": [0, -100] }] }"#;
        let plan = Plan::new(&Effect::from_json(json).unwrap().effect, &Images::default()).unwrap();
        let mut survey = Survey::default();
        survey.restart(Player::new(&plan), Some(0));
        while survey.is_under_way() {
            survey.advance();
        }
        let flight = survey.flight_of(0);
        assert!(flight.len() == 60 && flight[59].x.abs() < 35.0, "{flight:?}");
        // Gravity alone bends it, by the same amount in each frame.
        assert!(
            flight.array_windows().all(|[a, b, c]| (a.y - 2.0 * b.y + c.y + 100.0 / 3600.0).abs() < 1e-3)
        );
    }
}
