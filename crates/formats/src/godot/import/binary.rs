//! A binary resource, which is how Godot saves the meshes and animations that it takes out of a model.

use std::io::Read;
use std::path::Path;
use std::rc::Rc;

use ruzstd::decoding::StreamingDecoder;
use sparkloom_core::limits;

use super::syntax::finite;
use super::value::{External, Properties, Resource, Value};
use crate::error::{Fault, Parsed, fault};
use crate::import::budget::Budget;
use crate::import::bytes::Bytes;
use crate::import::project::SCENE_BYTES;

/// Bits of the header's flags.
const NUMBERS_RESOURCES_IN_ORDER: u32 = 1;
const HAS_UIDS: u32 = 2;
const HAS_DOUBLES: u32 = 4;
const HAS_SCRIPT_CLASS: u32 = 8;
/// The top bit of a length or an index is a flag.
const FLAG: u32 = 1 << 31;

/// The resource that a file in `folder` holds.
pub(super) fn parse(file: &[u8], folder: &Path, budget: &Budget) -> Parsed<Rc<Resource>> {
    let unpacked;
    let (whole, start) = match file.split_first_chunk() {
        Some((b"RSRC", _)) => (file, 4),
        Some((b"RSCC", rest)) => {
            unpacked = unpack(Bytes(rest))?;
            (&unpacked[..], 0)
        }
        _ => fault!("it is not a Godot resource"),
    };
    budget.spend(whole.len() / 16)?;
    let mut reader = Reader {
        bytes: Bytes(&whole[start..]),
        budget,
        names: Vec::new(),
        externals: Vec::new(),
        internals: Vec::new(),
        depth_below: 0,
    };
    let [is_big_endian, _, major, _, _] = reader.words()?;
    reader.text()?;
    let [_, _, flags, _, _] = reader.words()?;
    if is_big_endian != 0 || flags & HAS_DOUBLES != 0 || major < 3 {
        fault!("this kind of binary resource cannot be read; save it as .tres");
    }
    if flags & HAS_SCRIPT_CLASS != 0 {
        reader.text()?;
    }
    reader.words::<11>()?;
    reader.names = reader.list(Reader::text)?;
    reader.externals = reader.list(|reader| {
        let (class, path) = (reader.text()?, reader.text()?);
        reader.bytes.take(if flags & HAS_UIDS == 0 { 0 } else { 8 })?;
        let external = Some(External::new(&path, "", folder));
        Ok(Rc::new(Resource {
            class: class.to_string(),
            is_godot_3: major == 3,
            external,
            ..Resource::default()
        }))
    })?;
    let places = reader.list(|reader| Ok((reader.text()?, reader.words::<2>()?[0])))?;
    for (index, (path, offset)) in (0..).zip(places) {
        (reader.bytes, reader.depth_below) = (Bytes(whole.get(offset as usize..).unwrap_or_default()), 0);
        let class = reader.text()?.to_string();
        let properties: Properties =
            reader.list(|reader| Ok((reader.name()?.to_string(), reader.value(0)?)))?.into_iter().collect();
        let resource = Resource::new(class, properties, major == 3, reader.depth_below)?;
        let own_id = path.strip_prefix("local://").and_then(|id| id.parse().ok());
        reader.internals.push((
            own_id.filter(|_| flags & NUMBERS_RESOURCES_IN_ORDER == 0).unwrap_or(index),
            Rc::new(resource),
        ));
    }
    reader.internals.pop().map(|last| last.1).ok_or_else(|| Fault("it holds no resource".to_owned()))
}

/// A compressed file is blocks of Zstandard, after a list of their lengths.
fn unpack(mut bytes: Bytes<'_>) -> Parsed<Vec<u8>> {
    const ZSTANDARD: u32 = 2;
    let mut word = || bytes.array().map(u32::from_le_bytes);
    let (method, block, total) = (word()?, word()?, word()?);
    if method != ZSTANDARD || block == 0 || u64::from(total) > SCENE_BYTES {
        fault!("it is compressed in a way that cannot be read, or unpacks to over {} MB", SCENE_BYTES >> 20);
    }
    let mut unpacked = Vec::new();
    for length in bytes.take(4 * (total / block + 1) as usize)?.as_chunks().0 {
        let room = u64::from(block.min(total - unpacked.len() as u32));
        let decoder = StreamingDecoder::new(bytes.take(u32::from_le_bytes(*length) as usize)?);
        if decoder.ok().and_then(|decoder| decoder.take(room).read_to_end(&mut unpacked).ok()).is_none() {
            fault!("its compressed data is damaged");
        }
    }
    Ok(unpacked)
}

struct Reader<'a> {
    bytes: Bytes<'a>,
    budget: &'a Budget,
    names: Vec<Rc<str>>,
    externals: Vec<Rc<Resource>>,
    /// Each with its id.
    internals: Vec<(u32, Rc<Resource>)>,
    /// The longest chain of resources that the one being read has used.
    depth_below: usize,
}

impl Reader<'_> {
    fn value(&mut self, depth: usize) -> Parsed<Value> {
        if depth > limits::NESTING {
            fault!("values are nested deeper than the limit of {}", limits::NESTING);
        }
        let [kind] = self.words()?;
        Ok(match kind {
            1 | 42 | 43 => Value::Null,
            2 | 3 | 23 => Value::Number(i32::from_le_bytes(self.bytes.array()?).into()),
            4 => Value::Number(finite(f32::from_le_bytes(self.bytes.array()?).into())),
            40 => Value::Number(i64::from_le_bytes(self.bytes.array()?) as f64),
            41 => Value::Number(finite(f64::from_le_bytes(self.bytes.array()?))),
            5 | 44 => Value::Text(self.text()?),
            22 => Value::Text(self.node_path()?.into()),
            24 => self.resource()?,
            26 => {
                let members =
                    self.list(|own| Ok((own.value(depth + 1)?.text().to_owned(), own.value(depth + 1)?)))?;
                Value::Map(Rc::new(members.into_iter().collect()))
            }
            30 => Value::List(self.list(|own| own.value(depth + 1))?.into()),
            34 => Value::List(self.list(|own| own.text().map(Value::Text))?.into()),
            _ => Value::Numbers(self.numbers(kind)?),
        })
    }

    /// A vector or its like, or a packed array.
    fn numbers(&mut self, kind: u32) -> Parsed<Rc<[f64]>> {
        let is_array = matches!(kind, 31..=37 | 48 | 49 | 53);
        let count = if is_array { self.words::<1>()?[0] as usize } else { 1 };
        let each = match kind {
            31..=33 | 48 | 49 => 1,
            10 | 37 | 45 => 2,
            12 | 35 | 47 => 3,
            11 | 13 | 14 | 20 | 36 | 46 | 50 | 51 | 53 => 4,
            15 | 18 => 6,
            16 => 9,
            17 => 12,
            52 => 16,
            _ => fault!("it has a value of an unknown type"),
        };
        let width = match kind {
            31 => 1,
            48 | 49 => 8,
            _ => 4,
        };
        let length = count.saturating_mul(each * width);
        let bytes = self.bytes.take(length)?;
        self.bytes.take(length.next_multiple_of(4) - length)?;
        self.budget.spend(count * each / 8)?;
        let (words, longs) = (bytes.as_chunks().0.iter().copied(), bytes.as_chunks().0.iter().copied());
        Ok(match kind {
            31 => bytes.iter().copied().map(f64::from).collect(),
            32 | 45..=47 | 51 => words.map(|word| i32::from_le_bytes(word).into()).collect(),
            48 => longs.map(|long| i64::from_le_bytes(long) as f64).collect(),
            49 => longs.map(|long| finite(f64::from_le_bytes(long))).collect(),
            _ => words.map(|word| finite(f32::from_le_bytes(word).into())).collect(),
        })
    }

    fn resource(&mut self) -> Parsed<Value> {
        const INTERNAL: u32 = 2;
        const EXTERNAL: u32 = 3;
        let found = match self.words()? {
            [0] => return Ok(Value::Null),
            [INTERNAL] => {
                let [id] = self.words()?;
                self.budget.spend(self.internals.len() / 64)?;
                self.internals.iter().find(|own| own.0 == id).map(|own| &own.1)
            }
            [EXTERNAL] => {
                let [index] = self.words()?;
                self.externals.get(index as usize)
            }
            _ => None,
        };
        let Some(found) = found else { fault!("it refers to a resource that it does not contain") };
        self.depth_below = self.depth_below.max(found.depth);
        Ok(Value::Resource(Rc::clone(found)))
    }

    fn node_path(&mut self) -> Parsed<String> {
        let [counts] = self.words()?;
        let mut names = |count: u32| (0..count).map(|_| self.name()).collect::<Parsed<Vec<_>>>();
        let (nodes, properties) = (names(counts & 0xffff)?, names((counts & !FLAG) >> 16)?);
        Ok([vec![nodes.join("/").into()], properties].concat().join(":"))
    }

    /// A place in the table of names, or else a name in full.
    fn name(&mut self) -> Parsed<Rc<str>> {
        let [word] = self.words()?;
        let name = if word & FLAG == 0 {
            self.names.get(word as usize).cloned().unwrap_or_default()
        } else {
            self.text_of(word & !FLAG)?
        };
        self.budget.spend(1 + name.len() / 32)?;
        Ok(name)
    }

    fn text(&mut self) -> Parsed<Rc<str>> {
        let [length] = self.words()?;
        self.text_of(length)
    }

    fn text_of(&mut self, length: u32) -> Parsed<Rc<str>> {
        self.budget
            .spend(length as usize / 32)
            .and(self.bytes.take(length as usize))
            .map(|bytes| String::from_utf8_lossy(bytes).trim_end_matches('\0').into())
    }

    /// A count, and so many items.
    fn list<T>(&mut self, mut item: impl FnMut(&mut Self) -> Parsed<T>) -> Parsed<Vec<T>> {
        let [count] = self.words()?;
        (0..count & !FLAG).map(|_| self.budget.spend(2).and_then(|()| item(self))).collect()
    }

    fn words<const N: usize>(&mut self) -> Parsed<[u32; N]> {
        let words = self.bytes.take(4 * N)?.as_chunks().0;
        Ok(std::array::from_fn(|index| u32::from_le_bytes(words[index])))
    }
}
