//! `sparkloom import`.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use clap::Args;
use sparkloom_core::files::is_taken;
use sparkloom_core::plural::counted;
use sparkloom_formats::names::candidates;
use sparkloom_formats::{Error, Format, ImportOptions, Imported, Importer, output_paths, project_entries};

use crate::output;

const HELP: &str = "\
Formats are told apart by content: Godot 3 and 4 scenes, Unity prefabs and packages, Particle Designer
and Starling .pex, Particle Designer JSON, Cocos2d .plist, libGDX .p, PixiJS emitter JSON and
EmitterData XML. Images are written as PNGs beside each effect, and models as OBJ files.

Examples:
  sparkloom import flame.pex -o flame.json
  sparkloom import game/fx/explosion.tscn -o explosion.json
  sparkloom import old-effects -o effects";

#[derive(Args)]
#[command(after_help = HELP)]
pub(crate) struct Import {
    /// A particle file, or a folder to search
    #[arg(value_name = "FILE")]
    source: PathBuf,
    /// The effect file to write; for a folder, the folder to write into
    #[arg(short, long, value_name = "FILE.json")]
    output: PathBuf,
    /// Mirror the motion top to bottom
    #[arg(long)]
    flip: bool,
    /// Replace effect files that exist
    #[arg(long)]
    force: bool,
}

/// What has been done so far.
#[derive(Default)]
struct Tally {
    /// The real paths of the files being imported, which nothing may replace.
    sources: BTreeSet<PathBuf>,
    /// In lower case, since many file systems take `Fire` and `fire` for one name.
    written: BTreeSet<String>,
    effects: usize,
    with_losses: usize,
}

impl Import {
    pub(crate) fn run(&self) -> Result<()> {
        let (mut tally, mut options) = (Tally::default(), ImportOptions::default());
        options.flip = self.flip;
        let mut importer = Importer::new(&options);
        if !self.source.is_dir() {
            tally.sources.extend(fs::canonicalize(&self.source));
            let name = Path::new(self.source.file_name().unwrap_or_default()).with_extension("json");
            let output = if self.output.is_dir() { self.output.join(name) } else { self.output.clone() };
            return self.write(&self.source, &importer.import(&self.source)?, &output, &mut tally);
        }
        let files = list(&self.source)?;
        let (sources, others): (Vec<_>, Vec<_>) = files.iter().partition(|file| is_particle_file(file));
        ensure!(!sources.is_empty(), "there is no particle file in {}", self.source.display());
        tally.sources.extend(sources.iter().filter_map(|source| fs::canonicalize(source).ok()));
        let (mut taken, mut failed, mut empty) = (BTreeSet::new(), 0, 0);
        for source in &sources {
            let written = match importer.import(source) {
                Err(Error::NoParticles { .. }) => {
                    empty += 1;
                    continue;
                }
                Err(error) => Err(error.into()),
                Ok(effects) => {
                    self.write(source, &effects, &self.place(source, &tally.sources, &mut taken), &mut tally)
                }
            };
            failed += usize::from(written.inspect_err(output::error).is_err());
        }
        ensure!(empty < sources.len(), "no scene or prefab in {} has particles", self.source.display());
        if empty > 0 {
            output::message(
                "note",
                format_args!("scenes and prefabs skipped because they have no particles: {empty}"),
            );
        }
        output::result(format_args!(
            "{} from {}; {} with something approximated or dropped; {failed} failed; {} skipped",
            counted(tally.effects, "effect"),
            counted(sources.len() - failed - empty, "file"),
            tally.with_losses,
            counted(others.len() + empty, "other file"),
        ))?;
        output::tally(failed, sources.len() - empty)
    }

    /// Where a file of the folder goes: the same place in the output, under a name of its own.
    fn place(&self, source: &Path, sources: &BTreeSet<PathBuf>, taken: &mut BTreeSet<String>) -> PathBuf {
        let wanted = self.output.join(source.strip_prefix(&self.source).unwrap_or(source));
        let stem = wanted.file_stem().unwrap_or_default().to_string_lossy();
        let names = candidates(&stem).map(|stem| stem + ".json");
        let is_source = |path: &Path| fs::canonicalize(path).is_ok_and(|real| sources.contains(&real));
        let mut paths = names.map(|name| wanted.with_file_name(name));
        paths
            .find(|path| !is_source(path) && taken.insert(path.to_string_lossy().to_lowercase()))
            .unwrap_or_default()
    }

    fn write(&self, source: &Path, effects: &[Imported], output: &Path, tally: &mut Tally) -> Result<()> {
        let paths = output_paths(effects, output);
        for path in &paths {
            let is_source = fs::canonicalize(path).is_ok_and(|real| tally.sources.contains(&real));
            ensure!(
                !is_source,
                "{} is being imported, and would be overwritten; choose another name",
                path.display()
            );
            ensure!(
                tally.written.insert(path.to_string_lossy().to_lowercase()),
                "two effects would both be written to {}",
                path.display()
            );
            ensure!(self.force || !is_taken(path), "{} exists; --force replaces it", path.display());
        }
        let folder = output.parent().map_or(Ok(()), fs::create_dir_all);
        folder.with_context(|| format!("cannot write {}", output.display()))?;
        for (imported, path) in effects.iter().zip(&paths) {
            imported.save(path)?;
            for loss in imported.report.losses() {
                output::message("loss", format_args!("{}: {loss}", source.display()));
            }
            for note in &imported.notes {
                output::message("note", format_args!("{}: {note}", source.display()));
            }
            if imported.guessed_up && !self.flip {
                let advice = "if it is upside down, import it again with --flip";
                output::message("note", format_args!("{}: {advice}", source.display()));
            }
            tally.effects += 1;
            tally.with_losses += usize::from(!imported.report.is_empty());
            output::result(format_args!(
                "{} ({}): wrote {}",
                source.display(),
                imported.format.title(),
                path.display()
            ))?;
        }
        Ok(())
    }
}

/// A file with an extension that only particle files have is tried even if it is not recognised,
/// so that a damaged one is reported instead of passed over.
fn is_particle_file(path: &Path) -> bool {
    let has_extension =
        |name: &str| path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(name));
    has_extension("pex") || Format::of_file(path).is_some()
}

/// Every ordinary file under a folder, in order.
fn list(folder: &Path) -> Result<Vec<PathBuf>> {
    let paths =
        project_entries(folder).map(|entry| Ok(entry.map_err(|error| anyhow!("{error}"))?.into_path()));
    Ok(paths.collect::<Result<Vec<_>>>()?.into_iter().filter(|path| path.is_file()).collect())
}
