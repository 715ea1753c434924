//! Finds, unpacks and gathers the images that an imported effect uses.

use std::collections::BTreeMap;
use std::fs;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use base64::Engine;
use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};
use encoding_rs::{Encoding, GBK, SHIFT_JIS, WINDOWS_1251, WINDOWS_1252};
use flate2::read::{GzDecoder, ZlibDecoder};
use sparkloom_core::model::{Builtin, Flipbook, Look, Texture};
use sparkloom_core::{Image, Images, limits};

use super::{psd, text};
use crate::error::{Fault, Parsed, fault};
use crate::names::{UniqueNames, plain};
use crate::pixels::{self, Grid};
use crate::report::Notes;

/// What is drawn in place of an image that cannot be had.
pub(crate) const FALLBACK_TEXTURE: Builtin = Builtin::Soft;

/// Folders beside the source's own in which projects keep their images.
const IMAGE_FOLDERS: [&str; 7] = ["images", "img", "textures", "sprites", "gfx", "graphics", "particles"];

/// The images of one source file.
pub(crate) struct Textures {
    folder: PathBuf,
    /// What the source's text was read as.
    encoding: &'static Encoding,
    /// The files near the source by their names in lower case; listed when first needed.
    nearby: Option<BTreeMap<String, PathBuf>>,
    /// With why it cannot be had, so that no file is tried twice.
    loaded: BTreeMap<PathBuf, Parsed<Arc<Image>>>,
    /// In the images that have been loaded or made.
    bytes: usize,
    /// Each image that has been changed, how, and the result.
    changed: Vec<(Arc<Image>, String, Arc<Image>)>,
    kept: Vec<(String, Arc<Image>)>,
    names: UniqueNames,
}

impl Textures {
    pub(crate) fn near(source: &Path, encoding: &'static Encoding) -> Self {
        let source = std::path::absolute(source).unwrap_or_else(|_| source.to_owned());
        Self {
            folder: source.parent().map(Path::to_owned).unwrap_or_default(),
            encoding,
            nearby: None,
            loaded: BTreeMap::new(),
            bytes: 0,
            changed: Vec::new(),
            kept: Vec::new(),
            names: UniqueNames::default(),
        }
    }

    pub(crate) fn images(&self) -> Images {
        let mut images = Images::default();
        for (path, image) in &self.kept {
            images.insert(path.clone(), Arc::clone(image));
        }
        images
    }

    /// The image that a file names. A path that is absolute or climbs is reduced to its last part.
    pub(crate) fn find(&mut self, written: &str) -> Parsed<Arc<Image>> {
        let spellings = if written.len() > text::LONGEST_PATH { Vec::new() } else { self.spellings(written) };
        let Some(path) = spellings.iter().find_map(|spelling| self.locate(spelling)) else {
            fault!("no image named {:?} is near the file", text::excerpt(file_name(written)));
        };
        self.load_once(&path, || {
            let load = Image::load(&path);
            load.map_err(|problem| Fault(format!("{:?}: {}", file_name(written), problem.message)))
        })
    }

    /// The image that `load` gives, or gave before for this path.
    pub(crate) fn load_once(
        &mut self,
        path: &Path,
        load: impl FnOnce() -> Parsed<Image>,
    ) -> Parsed<Arc<Image>> {
        if !self.loaded.contains_key(path) {
            let image = self.made(load);
            self.loaded.insert(path.to_owned(), image);
        }
        self.loaded[path].clone()
    }

    /// The image that `make` gives, unless the images are past their limit.
    pub(crate) fn made(&mut self, make: impl FnOnce() -> Parsed<Image>) -> Parsed<Arc<Image>> {
        self.spend(0).map_err(Fault)?;
        let image = make()?;
        self.spend(image.rgba().len()).map_err(Fault)?;
        Ok(Arc::new(image))
    }

    /// What `change` makes of an image, or made before for the same `how`.
    pub(crate) fn changed(
        &mut self,
        image: &Arc<Image>,
        how: &str,
        change: impl FnOnce(&Image) -> Parsed<Image>,
    ) -> Parsed<Arc<Image>> {
        if let Some((.., result)) = self.changed.iter().find(|own| Arc::ptr_eq(&own.0, image) && own.1 == how)
        {
            return Ok(Arc::clone(result));
        }
        let result = self.made(|| change(image))?;
        self.changed.push((Arc::clone(image), how.to_owned(), Arc::clone(&result)));
        Ok(result)
    }

    /// An image as a material that takes no notice of alpha draws it.
    pub(crate) fn opaque(&mut self, image: Arc<Image>) -> Arc<Image> {
        let without_alpha = |image: &Image| Ok(pixels::mapped(image, |[r, g, b, _]| [r, g, b, u8::MAX]));
        if pixels::is_opaque(&image) {
            image
        } else {
            self.changed(&image, "opaque", without_alpha).unwrap_or(image)
        }
    }

    /// Counts an image that is loaded or made. Once they are past the limit, no more are.
    pub(crate) fn spend(&mut self, bytes: usize) -> Result<(), String> {
        self.bytes += bytes;
        if self.bytes as u64 <= limits::IMAGE_BYTES {
            return Ok(());
        }
        Err(format!("the images together are larger than the limit of {} MB", limits::IMAGE_BYTES >> 20))
    }

    /// Like [`Self::find`], with a warning in place of an error.
    pub(crate) fn find_or_warn(
        &mut self,
        written: &str,
        field: &str,
        notes: &mut Notes<'_>,
    ) -> Option<Arc<Image>> {
        self.find(written).map_err(|fault| warn(&fault, field, notes)).ok()
    }

    /// Makes an image part of the effect.
    pub(crate) fn keep(&mut self, written: &str, image: Arc<Image>) -> Texture {
        if let Some((path, _)) = self.kept.iter().find(|(_, kept)| *kept == image) {
            return Texture::File(path.clone());
        }
        let name = file_name(written);
        let stem = name.rsplit_once('.').map_or(name, |(stem, _)| stem);
        let path = self.names.claim(&plain(if stem.is_empty() { "texture" } else { stem })) + ".png";
        self.kept.push((path.clone(), image));
        Texture::File(path)
    }

    /// The image that [`Self::keep`] gave a texture for.
    pub(crate) fn kept(&self, texture: &Texture) -> Option<Arc<Image>> {
        let Texture::File(wanted) = texture else { return None };
        self.kept.iter().find(|(path, _)| path == wanted).map(|(_, image)| Arc::clone(image))
    }

    /// Sets a look to one image, or to several as the cells of `book`. Gives the size of a cell.
    pub(crate) fn apply_to_look(
        &mut self,
        look: &mut Look,
        name: &str,
        cells: &[Arc<Image>],
        book: Flipbook,
    ) -> Parsed<[u32; 2]> {
        if let [first, rest @ ..] = cells
            && rest.iter().all(|other| other == first)
        {
            look.texture = self.keep(name, Arc::clone(first));
            return Ok(pixels::size(first));
        }
        self.spend(0).map_err(Fault)?;
        let cells: Vec<&Image> = cells.iter().map(Arc::as_ref).collect();
        let Grid { image, columns, rows, cell } = Grid::of(&cells)
            .map_err(|problem| Fault(format!("its images do not fit on one sheet: {}", problem.message)))?;
        self.spend(image.rgba().len()).map_err(Fault)?;
        let count = Some(cells.len() as u32).filter(|&count| count < columns * rows);
        look.texture = self.keep(name, Arc::new(image));
        look.flipbook = Some(Flipbook { columns, rows, cells: count, ..book });
        Ok(cell)
    }

    /// A name as it was read, and as other common code pages would have it. A few letters in a file of numbers
    /// are too little to tell an encoding by, and the files on disk settle which was meant.
    fn spellings(&self, name: &str) -> Vec<String> {
        let mut spellings = vec![name.to_owned()];
        for read_as in [self.encoding, WINDOWS_1252, WINDOWS_1251] {
            if let (bytes, _, false) = read_as.encode(name) {
                let pages = [WINDOWS_1252, WINDOWS_1251, SHIFT_JIS, GBK];
                spellings.extend(pages.map(|page| page.decode(&bytes).0.into_owned()));
            }
        }
        spellings.dedup();
        spellings
    }

    fn locate(&mut self, written: &str) -> Option<PathBuf> {
        let parts: Vec<_> = written.split(['/', '\\']).collect();
        let stays_inside = parts.iter().all(|part| !part.is_empty() && *part != ".." && !part.contains(':'));
        let as_written = self.folder.join(parts.iter().collect::<PathBuf>());
        if stays_inside && as_written.is_file() {
            return Some(as_written);
        }
        let nearby = self.nearby.get_or_insert_with(|| files_near(&self.folder));
        let name = file_name(written).to_lowercase();
        // An atlas frame is named without its extension.
        let completed = Image::EXTENSIONS.iter().map(|extension| format!("{name}.{extension}"));
        std::iter::once(name.clone()).chain(completed).find_map(|name| nearby.get(&name)).cloned()
    }
}

/// Says that the fallback texture takes the place of an image.
pub(crate) fn warn(fault: &Fault, field: &str, notes: &mut Notes<'_>) {
    notes.approximated(field, format!("{}; {} is used instead", fault.0, Texture::Builtin(FALLBACK_TEXTURE)));
}

/// An image file in any format that an effect can use, or Photoshop's.
pub(crate) fn decode(name: &str, bytes: &[u8]) -> Parsed<Image> {
    let image = if bytes.starts_with(psd::SIGNATURE) {
        psd::decode(bytes)
    } else {
        Image::decode(bytes).map_err(Fault::of)
    };
    image.map_err(|Fault(cause)| Fault(format!("{name:?}: {cause}")))
}

/// An image file inside a particle file: base64, perhaps of gzip or zlib.
pub(crate) fn unpack(base64: &str) -> Parsed<Image> {
    let lenient = GeneralPurposeConfig::new()
        .with_decode_padding_mode(DecodePaddingMode::Indifferent)
        .with_decode_allow_trailing_bits(true);
    let digits: Vec<u8> = base64.bytes().filter(|byte| !byte.is_ascii_whitespace()).collect();
    let packed = GeneralPurpose::new(&base64::alphabet::STANDARD, lenient)
        .decode(digits)
        .map_err(|error| Fault(format!("the embedded image is not base64: {error}")))?;
    let stream: Box<dyn Read> = match packed[..] {
        [0x1f, 0x8b, ..] => Box::new(GzDecoder::new(&packed[..])),
        [0x78, ..] => Box::new(ZlibDecoder::new(&packed[..])),
        _ => Box::new(&packed[..]),
    };
    let mut bytes = Vec::new();
    if let Err(error) = stream.take(limits::IMAGE_BYTES + 1).read_to_end(&mut bytes) {
        fault!("the embedded image is damaged: {error}");
    }
    if bytes.len() as u64 > limits::IMAGE_BYTES {
        fault!("the embedded image unpacks to more than the limit of {} MB", limits::IMAGE_BYTES >> 20);
    }
    Image::decode(&bytes).map_err(|problem| Fault(format!("embedded: {}", problem.message)))
}

fn file_name(written: &str) -> &str {
    written.rsplit(['/', '\\']).next().unwrap_or(written).trim()
}

/// The files in a folder, in the folders inside it, in its parent, and in the parent's image
/// folders. Of two with one name, the nearer wins.
fn files_near(folder: &Path) -> BTreeMap<String, PathBuf> {
    let list = |folder: &Path| {
        let entries = fs::read_dir(folder).into_iter().flatten().flatten().take(10_000);
        let mut paths: Vec<_> = entries.map(|entry| entry.path()).collect();
        paths.sort();
        paths
    };
    let lower_name = |path: &Path| path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    let (own, above) = (list(folder), folder.parent().map(list).unwrap_or_default());
    let inside = own.iter().filter(|path| path.is_dir()).take(64).flat_map(|path| list(path));
    let beside = above.iter().filter(|path| IMAGE_FOLDERS.contains(&lower_name(path).as_str()));
    let all = own
        .iter()
        .cloned()
        .chain(inside)
        .chain(above.iter().cloned())
        .chain(beside.flat_map(|path| list(path)));
    let mut files = BTreeMap::new();
    for path in all.filter(|path| path.is_file()) {
        files.entry(lower_name(&path)).or_insert(path);
    }
    files
}
