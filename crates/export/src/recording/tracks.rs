//! One batch's particles through time.
//!
//! A record is the words of one particle, or one strip vertex, at one tick. A track is one's records at ticks in a row.
//! Laid out so, the shader finds the next tick's record right after this one's, and neighbours differ little.

use std::collections::BTreeMap;

use bytemuck::{Pod, Zeroable, cast, cast_slice};
use sparkloom_core::DrawList;
use sparkloom_core::frame::{BufferKind, FixedBatch, FixedBatches, NumberFormat};

/// The words that hold a particle's position and size, and the one that holds its colour.
const MOVING_WORDS: [usize; 5] = [0, 1, 2, 3, 8];
const COLOR_WORD: usize = 4;

/// What tells a particle or strip vertex from all others in its batch.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Identity {
    pub(super) layer: usize,
    pub(super) id: u64,
    pub(super) vertex: usize,
}

/// A particle or strip vertex at one tick.
#[derive(Clone, Copy)]
pub(super) struct Sample {
    pub(super) identity: Identity,
    /// Its quad or vertex in the draw list.
    pub(super) item: usize,
    /// As [`Timing::age`].
    pub(super) age: u16,
    /// The ticks since its birth, if it is new and the tick before is recorded.
    pub(super) born_before: Option<f32>,
    /// The ticks until its death.
    pub(super) dies_after: f32,
}

/// The last word of a record.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct Timing {
    /// In ticks; the greatest stands for what only a stop ends.
    age: u16,
    /// The part of the tick in which it shows, in 255ths.
    from: u8,
    until: u8,
}

/// A track, and one of its records.
pub(super) type Place = (u32, u32);

#[derive(Clone, Copy)]
struct OpenTrack {
    index: u32,
    /// Whether its first record is of the tick in which it was born, and so is made up.
    has_lead_in: bool,
    dies_after: f32,
}

pub(super) struct Tracks {
    buffers: Vec<BufferKind>,
    /// The number of each word of a record, and whether it is a float.
    words: Vec<(usize, bool)>,
    /// The words of each track's records.
    records: Vec<Vec<u32>>,
    /// The tracks that have a record at the previous tick, and those that have one at this.
    previous: BTreeMap<Identity, OpenTrack>,
    current: BTreeMap<Identity, OpenTrack>,
    /// For each tick, what it draws.
    ticks: Vec<Vec<Place>>,
    /// The words in all tracks and ticks.
    pub(super) length: usize,
}

/// Where a batch's data is among a recording's words.
pub(super) struct Addresses {
    /// For each word of a record: where the first record has it, and how far on the next has it.
    pub(super) columns: Vec<[usize; 2]>,
    /// Where each tick's indices start, and then where the last one's end.
    pub(super) starts: Vec<usize>,
}

impl Tracks {
    pub(super) fn new(batch: &FixedBatch) -> Self {
        let of_buffer = |kind: &BufferKind| {
            let attributes = kind.attributes().iter();
            let floats =
                attributes.flat_map(|own| vec![own.format == NumberFormat::Float32; own.bytes() / 4]);
            (kind.first_word()..).zip(floats)
        };
        let words = batch.buffers.iter().flat_map(of_buffer).chain([(FixedBatches::WORDS, false)]).collect();
        let (records, previous, current, ticks, length) = Default::default();
        Self { buffers: batch.buffers.clone(), words, records, previous, current, ticks, length }
    }

    /// Ends a track, for a particle that has jumped and must not be seen on its way.
    pub(super) fn end(&mut self, identity: Identity) {
        if let Some(open) = self.previous.remove(&identity) {
            self.close(open);
        }
    }

    /// Gives its record. For a newborn, the one before that is for the rest of the tick in which it was born.
    pub(super) fn add(&mut self, list: &DrawList, seen: Sample) -> Place {
        let mut open = self.previous.remove(&seen.identity).unwrap_or_else(|| {
            self.records.push(Vec::new());
            OpenTrack {
                index: self.records.len() as u32 - 1,
                has_lead_in: seen.born_before.is_some(),
                dies_after: 1.0,
            }
        });
        open.dies_after = seen.dies_after;
        self.current.insert(seen.identity, open);
        let (records, width) = (&mut self.records[open.index as usize], self.words.len());
        for from in seen.born_before.map(|ticks| share(1.0 - ticks).saturating_add(1)).into_iter().chain([0])
        {
            let own = self.buffers.iter().flat_map(|kind| {
                cast_slice::<_, u32>(kind.bytes_in(list))[seen.item * kind.words()..][..kind.words()]
                    .iter()
                    .copied()
            });
            let words = own.chain([cast(Timing { age: seen.age, from, until: u8::MAX })]).zip(&self.words);
            records.extend(words.map(|(word, &(_, is_float))| if is_float { rounded(word) } else { word }));
            self.length += width;
        }
        let record = records.len() / width - 1;
        if open.has_lead_in && record == 2 {
            self.extrapolate(open.index, [2, 1, 0]);
        }
        (open.index, record as u32)
    }

    /// Notes what a tick draws.
    pub(super) fn add_tick(&mut self, drawn: Vec<Place>) {
        self.length += drawn.len();
        self.ticks.push(drawn);
    }

    /// Ends the tracks that have had no record since the last call. The rest go on, unless the take is over.
    pub(super) fn end_tick(&mut self, is_over: bool) {
        for open in std::mem::take(&mut self.previous).into_values() {
            self.close(open);
        }
        self.previous = std::mem::take(&mut self.current);
        self.previous.retain(|_, _| !is_over);
    }

    /// Adds the record that a track's last tick leads to, and hides it from its death on.
    fn close(&mut self, open: OpenTrack) {
        let (records, width) = (&mut self.records[open.index as usize], self.words.len());
        let last = records.len() / width - 1;
        records.extend_from_within(last * width..);
        let timing = &mut records[(last + 1) * width - 1];
        *timing = cast(Timing { until: share(open.dies_after), ..cast(*timing) });
        self.length += width;
        if last > 0 && self.buffers[0].is_per_instance() {
            self.extrapolate(open.index, [last - 1, last, last + 1]);
        }
    }

    /// Makes up a particle's place, size and colour in the third of these records, in line with the first two.
    fn extrapolate(&mut self, track: u32, records: [usize; 3]) {
        let (words, width) = (&mut self.records[track as usize], self.words.len());
        for (place, &(word, _)) in self.words.iter().enumerate() {
            let [far, near, made_up] = records.map(|record| record * width + place);
            if MOVING_WORDS.contains(&word) {
                words[made_up] =
                    rounded((2.0 * f32::from_bits(words[near]) - f32::from_bits(words[far])).to_bits());
            } else if word == COLOR_WORD {
                let [far, near] = [far, near].map(|at| words[at].to_le_bytes().map(i32::from));
                words[made_up] = u32::from_le_bytes(
                    [0, 1, 2, 3].map(|part| (2 * near[part] - far[part]).clamp(0, 255) as u8),
                );
            }
        }
    }

    /// Appends each word of all records in turn, and then the ticks' indices. A word that never changes is kept once.
    pub(super) fn pack(&self, out: &mut Vec<u32>) -> Addresses {
        let mut columns = vec![[0; 2]; FixedBatches::WORDS + 1];
        for (place, &(word, _)) in self.words.iter().enumerate() {
            let column =
                || self.records.iter().flat_map(|track| track[place..].iter().step_by(self.words.len()));
            let first = column().next().copied();
            let changes = column().any(|&word| Some(word) != first);
            columns[word] = [out.len(), usize::from(changes)];
            out.extend(column().take(if changes { usize::MAX } else { 1 }));
        }
        let first_records = self.records.iter().scan(0, |next, track| {
            Some(std::mem::replace(next, *next + (track.len() / self.words.len()) as u32))
        });
        let (first_records, mut starts): (Vec<_>, _) = (first_records.collect(), vec![out.len()]);
        for drawn in &self.ticks {
            out.extend(drawn.iter().map(|&(track, record)| first_records[track as usize] + record));
            starts.push(out.len());
        }
        Addresses { columns, starts }
    }
}

/// A moment within a tick, in whole 255ths. A birth takes the next, so that nothing shows before its time.
fn share(ticks: f32) -> u8 {
    (ticks * 255.0 + 0.01) as u8
}

/// A float without its lowest byte, which is noise that no compression can shorten. That moves it by at most one part
/// in 65,536.
fn rounded(bits: u32) -> u32 {
    bits.wrapping_add(0x80) & !0xff
}
