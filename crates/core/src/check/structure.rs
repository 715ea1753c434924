//! Rules that span several fields: names, references, and values that must agree.

use super::values::first_error;
use crate::model::{
    ColliderKind, Effect, Emitter, ForceKind, InputKind, Point, ShapeKind, Space, Texture, Vector,
};
use crate::param::{FieldPath, Role, Slot};
use crate::problem::suggestion;
use crate::{Problem, limits};

type Checked = Result<(), Problem>;

pub(super) fn check_structure(effect: &Effect) -> Checked {
    let emitters = unique_names("emitters", effect.emitters.iter().map(|emitter| &emitter.name))?;
    let groups = unique_names("groups", effect.groups.iter().map(|group| &group.name))?;
    unique_names("inputs", effect.inputs.iter().map(|input| &input.name))?;
    let points = effect.inputs.iter().filter(|input| matches!(input.kind, InputKind::Point(_)));
    let points: Vec<_> = points.map(|input| input.name.clone()).collect();
    let textures = unique_names("textures", effect.textures.iter().map(|texture| &texture.name))?;
    first_error(effect, |path, field, slot| match (field.role, slot) {
        // A link that names no emitter has a rule of its own.
        (Role::Emitter, Slot::Text(name)) if name.is_empty() && field.key == "emitter" => Ok(()),
        (Role::Emitter, Slot::Text(name)) => known(name, &emitters, "emitter", path),
        (Role::Group, Slot::Text(name)) => known(name, &groups, "group", path),
        (_, Slot::Point(Point::Input(name))) | (Role::Point, Slot::Text(name)) => {
            known(name, &points, "point input", path)
        }
        (_, Slot::Texture(Texture::Procedural(name))) => known(name, &textures, "texture", path),
        _ => Ok(()),
    })?;
    check_groups(effect)?;
    for (index, emitter) in effect.emitters.iter().enumerate() {
        check_emitter(emitter, &FieldPath::item("emitters", index))?;
    }
    for (index, force) in effect.forces.iter().enumerate() {
        if let ForceKind::Vortex(vortex) = &force.kind {
            direction(vortex.axis, Space::Deep, &FieldPath::item("forces", index).join("axis"))?;
        }
    }
    for (index, collider) in effect.colliders.iter().enumerate() {
        if let ColliderKind::Plane(plane) = &collider.kind {
            direction(plane.normal, effect.space, &FieldPath::item("colliders", index).join("normal"))?;
        }
    }
    for (index, input) in effect.inputs.iter().enumerate() {
        if let InputKind::Number(number) = &input.kind {
            let path = FieldPath::item("inputs", index).join("value");
            let message = format!("must be from \"min\", {}, to \"max\", {}", number.min, number.max);
            require((number.min..=number.max).contains(&number.value), &path, &message)?;
        }
    }
    Ok(())
}

pub(super) fn require(holds: bool, path: &FieldPath, message: &str) -> Checked {
    if holds { Ok(()) } else { Err(Problem::new(path, message)) }
}

fn unique_names<'a>(list: &str, names: impl Iterator<Item = &'a String>) -> Result<Vec<String>, Problem> {
    let mut seen = Vec::new();
    for (index, name) in names.enumerate() {
        let path = FieldPath::item(list, index).join("name");
        require(!name.trim().is_empty(), &path, "a name cannot be empty")?;
        require(
            !seen.contains(name),
            &path,
            &format!("two {list} are named {name:?}; names must be unique"),
        )?;
        seen.push(name.clone());
    }
    Ok(seen)
}

fn known(name: &str, names: &[String], what: &str, path: &FieldPath) -> Checked {
    if names.iter().any(|known| known == name) {
        return Ok(());
    }
    let hint = suggestion(name, names.iter().map(String::as_str));
    Err(Problem::new(path, format!("no {what} is named {name:?}{hint}")))
}

fn direction(vector: Vector, space: Space, path: &FieldPath) -> Checked {
    let axes = space.axes();
    require(vector.to_array()[..axes].iter().any(|x| x.abs() >= 1e-6), path, "a direction cannot be zero")
}

fn check_groups(effect: &Effect) -> Checked {
    let message = format!("groups are nested in a cycle, or more than the limit of {} deep", limits::DEPTH);
    effect.groups.iter().enumerate().try_for_each(|(index, group)| {
        let around = std::iter::successors(Some(group), |inner| {
            effect.groups.iter().find(|outer| Some(&outer.name) == inner.parent.as_ref())
        });
        let path = FieldPath::item("groups", index).join("parent");
        let scales: Vec<_> = around.take(limits::DEPTH + 1).map(|group| group.scale).collect();
        require(scales.len() <= limits::DEPTH, &path, &message)?;
        let is_in_range = (0.001..=1000.0).contains(&scales.iter().product::<f64>());
        let path = FieldPath::item("groups", index).join("scale");
        require(
            is_in_range,
            &path,
            "multiplied by the parent groups' scales, the scale must be between 0.001 and 1000",
        )
    })
}

fn check_emitter(emitter: &Emitter, path: &FieldPath) -> Checked {
    if let Some(sustain) = &emitter.emission.sustain {
        let path = path.join("emission").join("sustain");
        require(sustain.to - sustain.from >= 0.001, &path, "\"to\" must be later than \"from\"")?;
        let fits = emitter.emission.duration.is_none_or(|duration| sustain.to <= duration);
        require(fits, &path, "the sustain must end within the \"duration\"")?;
    }
    let points = path.join("shape").join("points");
    match &emitter.shape.kind {
        ShapeKind::Polygon(shape) => {
            require(shape.points.len() >= 3, &points, "a polygon needs three points")?;
        }
        ShapeKind::Path(shape) => require(shape.points.len() >= 2, &points, "a path needs two points")?,
        _ => {}
    }
    if let Some(orbit) = &emitter.orbit {
        direction(orbit.axis, Space::Deep, &path.join("orbit").join("axis"))?;
    }
    if let Some(velocity) = &emitter.velocity {
        direction(velocity.axis, Space::Deep, &path.join("velocity").join("axis"))?;
    }
    let (look, path) = (&emitter.look, path.join("look"));
    direction(look.axis, Space::Deep, &path.join("axis"))?;
    if let Some([_, _, width, height]) = look.rect {
        require(
            width >= 1.0 && height >= 1.0,
            &path.join("rect"),
            "its width and height must be at least 1",
        )?;
    }
    let cells = look.flipbook.as_ref().map_or(1, crate::model::Flipbook::cell_count);
    let message = format!("there are {cells} cells; the limit is {}", limits::FLIPBOOK_CELLS);
    require(cells <= limits::FLIPBOOK_CELLS, &path.join("flipbook"), &message)
}
