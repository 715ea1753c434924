//! Frames kept on disk until their page is put together, so that memory does not follow their number.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};

use image::RgbaImage;

use crate::pixels::Rect;

/// Pictures in a scratch file, numbered in the order that they were added.
pub(super) struct FrameCache {
    file: File,
    /// Each picture's first byte and size.
    entries: Vec<(u64, [u32; 2])>,
}

impl FrameCache {
    pub(super) fn new(file: File) -> Self {
        Self { file, entries: Vec::new() }
    }

    /// Adds a part of a picture.
    pub(super) fn push(&mut self, picture: &RgbaImage, part: Rect) -> io::Result<()> {
        let rows = picture.chunks_exact(picture.width() as usize * 4).skip(part.y as usize);
        let rows =
            rows.take(part.height as usize).map(|row| &row[part.x as usize * 4..][..part.width as usize * 4]);
        self.entries.push((self.file.seek(SeekFrom::End(0))?, [part.width, part.height]));
        self.file.write_all(&rows.collect::<Vec<_>>().concat())
    }

    pub(super) fn get(&mut self, index: usize) -> io::Result<RgbaImage> {
        let (start, [width, height]) = self.entries[index];
        let mut picture = RgbaImage::new(width, height);
        self.file.seek(SeekFrom::Start(start))?;
        self.file.read_exact(&mut picture)?;
        Ok(picture)
    }
}
