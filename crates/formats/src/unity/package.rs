//! A `.unitypackage`: a gzipped tar with a folder for each GUID. It is read in memory, and its names never become paths.

use std::collections::BTreeMap;
use std::io::Read;

use flate2::read::GzDecoder;

use crate::error::{Fault, Parsed, fault};
use crate::import::text;

/// Bytes in all that it unpacks to.
const UNPACKED_BYTES: u64 = 1024 << 20;
const MAX_ENTRIES: usize = 500_000;

#[derive(Default)]
pub(super) struct Asset {
    /// Where Unity would put it. It serves only to name it.
    pub(super) pathname: String,
    pub(super) bytes: Vec<u8>,
    pub(super) meta: Vec<u8>,
}

/// The assets, by GUID.
pub(super) fn unpack(bytes: &[u8]) -> Parsed<BTreeMap<String, Asset>> {
    let too_large = || Fault(format!("it unpacks to more than the limit of {} MB", UNPACKED_BYTES >> 20));
    let damaged = |error: std::io::Error| {
        Fault(format!("the package is damaged: {}", text::excerpt(&error.to_string()).escape_debug()))
    };
    let mut archive = tar::Archive::new(GzDecoder::new(bytes).take(UNPACKED_BYTES));
    let mut assets = BTreeMap::<String, Asset>::new();
    // Raw entries leave out tar's long names, which no package needs and which would be read without a limit.
    for (count, entry) in archive.entries().map_err(damaged)?.raw(true).enumerate() {
        let mut entry = entry.map_err(damaged)?;
        if count >= MAX_ENTRIES {
            fault!("it has more entries than the limit of {MAX_ENTRIES}");
        }
        if entry.raw_file_position().saturating_add(entry.size()) > UNPACKED_BYTES {
            return Err(too_large());
        }
        let name = String::from_utf8_lossy(&entry.path_bytes()).into_owned();
        let mut parts = name.split(['/', '\\']).filter(|part| !["", "."].contains(part));
        let (Some(guid), Some(part @ ("asset" | "asset.meta" | "metaData" | "pathname")), None) =
            (parts.next(), parts.next(), parts.next())
        else {
            continue;
        };
        let mut contents = Vec::with_capacity(entry.size().min(64 << 20) as usize);
        entry.read_to_end(&mut contents).map_err(damaged)?;
        let asset = assets.entry(guid.to_owned()).or_default();
        match part {
            "asset" => asset.bytes = contents,
            "pathname" => {
                contents.truncate(text::LONGEST_PATH);
                text::decode(&contents).0.lines().next().unwrap_or_default().clone_into(&mut asset.pathname);
            }
            _ => asset.meta = contents,
        }
    }
    if assets.values().all(|asset| asset.pathname.is_empty()) {
        fault!("this is not a particle file: it is an archive, but not a Unity package");
    }
    Ok(assets)
}
