//! Effects that play other effects' files.
//!
//! Nothing after this module knows of them. [`expand`] writes each file's parts into the group that plays it, and
//! that one effect is what is checked and planned.

mod extract;
mod inline;
pub mod paths;

use std::borrow::Cow;
use std::sync::Arc;

pub use extract::extract;

use crate::model::Effect;
use crate::param::{FieldPath, Record, Slot, Step};
use crate::{Backend, Images, Problem, limits};

/// An effect with the parts of every file that it plays.
pub struct Expansion<'a> {
    pub effect: Cow<'a, Effect>,
    /// About inputs that a file does not have, and values that a `time_scale` takes past their limits.
    pub warnings: Vec<Problem>,
    /// One for each file that the outermost effect plays, in order.
    sources: Vec<PartOrigin>,
}

/// Where some of an expansion's parts came from.
struct PartOrigin {
    /// The `effect` field that names the file.
    field: FieldPath,
    path: String,
    /// How long each of the effect's lists was before its parts were added.
    firsts: Vec<(&'static str, usize)>,
}

/// How far an expansion has got.
#[derive(Default)]
struct Progress {
    /// The paths of the files that led to the present effect, its own last.
    chain: Vec<String>,
    /// Those of all the files so far, once for each group that plays one.
    bytes: u64,
}

/// Appends the parts of each file that a group plays, named `group/name`. `files` has them, by their paths from the
/// outermost effect. A group whose file is not there is left empty.
pub fn expand<'a>(effect: &'a Effect, files: &Images) -> Result<Expansion<'a>, Problem> {
    expand_within(Cow::Borrowed(effect), files, &mut Progress::default())
}

/// Writes the file that one group plays into that group, for good.
pub fn make_plain(effect: &mut Effect, group: usize, files: &Images) -> Result<(), Problem> {
    let field = FieldPath::item("groups", group).join("effect");
    let path = effect.groups[group].effect.clone().unwrap_or_default();
    let inner = load(effect, &path, files, &mut Progress::default())
        .map_err(|message| Problem::new(&field, message))?;
    let missing = || Problem::new(&field, format!("{path:?} has not been read"));
    inline::inline(effect, group, inner.ok_or_else(missing)?);
    Ok(())
}

fn expand_within<'a>(
    effect: Cow<'a, Effect>,
    files: &Images,
    progress: &mut Progress,
) -> Result<Expansion<'a>, Problem> {
    let mut expansion = Expansion { effect, warnings: Vec::new(), sources: Vec::new() };
    if expansion.effect.groups.iter().any(|group| group.effect.is_some()) {
        expansion.effect.checked(Backend::Gpu)?;
    }
    for group in 0..expansion.effect.groups.len() {
        let Some(path) = expansion.effect.groups[group].effect.clone() else { continue };
        let field = FieldPath::item("groups", group).join("effect");
        let refused = |message| Problem::new(&field, message);
        let Some(inner) = load(&expansion.effect, &path, files, progress).map_err(refused)? else { continue };
        let effect = expansion.effect.to_mut();
        let firsts = lists(effect).map(|(key, count, _)| (key, count)).collect();
        expansion.warnings.extend(inline::unknown_inputs(effect, group, &inner));
        expansion.warnings.extend(inline::inline(effect, group, inner));
        if let Some((key, count, limit)) = lists(effect).find(|(_, count, limit)| count > limit) {
            let chain = shown(&progress.chain, &path);
            return Err(refused(format!("with {chain} there are {count} {key}; the limit is {limit}")));
        }
        expansion.sources.push(PartOrigin { field, path, firsts });
    }
    Ok(expansion)
}

/// The expansion of the file at `path`, which `outer` plays; `None` if it is missing.
fn load(
    outer: &Effect,
    path: &str,
    files: &Images,
    progress: &mut Progress,
) -> Result<Option<Effect>, String> {
    let named = shown(&progress.chain, path);
    if progress.chain.iter().any(|earlier| paths::tidied(earlier) == paths::tidied(path)) {
        return Err(format!("effects play each other in a cycle: {named}"));
    }
    if progress.chain.len() >= limits::DEPTH {
        return Err(format!("effects are nested more than the limit of {} deep: {named}", limits::DEPTH));
    }
    let Some(inner) = files.effect(path).map(Arc::as_ref) else { return Ok(None) };
    if inner.space != outer.space {
        let [inner, outer] = [inner, outer].map(|effect| effect.space.name().to_uppercase());
        return Err(format!("{named} is {inner}, and cannot play inside a {outer} effect"));
    }
    progress.bytes += files.effect_bytes(path);
    if progress.bytes > limits::NESTED_BYTES {
        return Err(format!("with {named}, {}", too_many_bytes()));
    }
    let mut inner = inner.clone();
    inner.checked(Backend::Gpu).map_err(|problem| format!("in {named}: {problem}"))?;
    inner.for_each_path(|own| *own = paths::beside(path, own));
    progress.chain.push(path.to_owned());
    let expansion = expand_within(Cow::Owned(inner), files, progress);
    progress.chain.pop();
    let expansion = expansion.map_err(|problem| problem.message)?;
    let checked = expansion.effect.checked(Backend::Gpu);
    checked.map_err(|problem| format!("in {named}: {}", expansion.locate_in_outer(problem)))?;
    Ok(Some(expansion.effect.into_owned()))
}

pub(crate) fn too_many_bytes() -> String {
    format!("the nested effects' files together are over the limit of {} MB", limits::NESTED_BYTES >> 20)
}

fn shown(chain: &[String], last: &str) -> String {
    let paths = chain.iter().map(String::as_str).chain([last]);
    paths.map(|path| format!("{:?}", paths::tidied(path))).collect::<Vec<_>>().join(" → ")
}

/// The key of each of an effect's lists, its length, and its limit.
fn lists(effect: &Effect) -> impl Iterator<Item = (&'static str, usize, usize)> {
    effect.fields().into_iter().filter_map(|field| match effect.get(field.key)?.slot() {
        Slot::List(list) => Some((field.key, list.count(), field.max_items)),
        _ => None,
    })
}

impl Expansion<'_> {
    /// A problem of the expanded effect, said of the file that its user has: one with an added part is put on
    /// the group that brought it.
    pub fn locate_in_outer(&self, problem: Problem) -> Problem {
        let [Step::Key(list), Step::Index(index), ..] = problem.field.steps() else { return problem };
        let has_added =
            |source: &&PartOrigin| source.firsts.iter().any(|(key, first)| key == list && first <= index);
        let Some(source) = self.sources.iter().rfind(has_added) else { return problem };
        let part = FieldPath::item(list, *index);
        let name = match crate::param::get(&*self.effect, &part.join("name")).map(crate::param::Param::slot) {
            Some(Slot::Text(name)) => format!(", at {name:?}"),
            _ => String::new(),
        };
        let inner = Problem { field: problem.field.strip_prefix(&part).unwrap_or_default(), ..problem };
        Problem::new(&source.field, format!("in {:?}{name}: {inner}", paths::tidied(&source.path)))
    }
}
