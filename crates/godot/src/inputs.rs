//! An effect's inputs as a node's properties: `inputs/NAME` for each, and `targets/NAME` for a point's node.

use std::collections::BTreeMap;

use godot::classes::Control;
use godot::prelude::*;
use godot::register::info::{PropertyHint, PropertyHintInfo, PropertyInfo, PropertyUsageFlags};
use sparkloom_core::model::{Input, InputKind, Rgb};
use sparkloom_core::{Player, limits};

use crate::placement::{Spatial, with_z};

const INPUTS: &str = "inputs/";
const TARGETS: &str = "targets/";
const SLOT: &str = "input_slot_";

/// Gives a class a hidden property for each that an effect could need, for [`Inputs::fill_slot`] to rename. At API level
/// 4.2 the bindings have no other way for an object to list properties of its own.
pub(crate) fn register_slots<C: GodotClass>() {
    for slot in 0..2 * limits::LIST_ITEMS {
        let hidden = Some(PropertyUsageFlags::INTERNAL);
        godot::register::private::register_var::<C, i32>(&format!("{SLOT}{slot}"), "", "", None, hidden);
    }
}

/// What the game has set. It is kept by name, so it outlasts a reload and a file that is broken for a while.
#[derive(Default)]
pub(crate) struct Inputs {
    values: BTreeMap<String, Variant>,
    /// A path or a node.
    targets: BTreeMap<String, Variant>,
}

/// What an input is declared with, and where its effect is.
pub(crate) struct Declared<'a> {
    pub(crate) inputs: &'a [Input],
    pub(crate) node: &'a Spatial,
    pub(crate) world_from_effect: Transform3D,
}

impl Declared<'_> {
    /// A property's value until the game sets it. `None` if it is not one of the effect's.
    pub(crate) fn usual(&self, property: &str) -> Option<Variant> {
        let find =
            |prefix| self.inputs.iter().find(|input| property.strip_prefix(prefix) == Some(&input.name));
        if let Some(Input { kind: InputKind::Point(_), .. }) = find(TARGETS) {
            return Some(NodePath::default().to_variant());
        }
        match &find(INPUTS)?.kind {
            InputKind::Number(own) => Some(own.value.to_variant()),
            InputKind::Color(own) => {
                Some(Color::from_rgba8(own.value.0[0], own.value.0[1], own.value.0[2], u8::MAX).to_variant())
            }
            InputKind::Point(own) => {
                let point = Vector3::from_array(own.value.to_array().map(|part| part as f32));
                Some(self.node.vector(self.world_from_effect * point))
            }
            _ => None,
        }
    }

    /// Says why, unless an input of this name takes such a value.
    pub(crate) fn check(&self, name: &str, value: &Variant) -> Result<(), String> {
        let Some(input) = self.inputs.iter().find(|input| input.name == name) else {
            let names: Vec<_> = self.inputs.iter().map(|input| &input.name).collect();
            return Err(format!("The node's effect has no input {name:?}. Its inputs are {names:?}."));
        };
        let (fits, kind) = match input.kind {
            InputKind::Number(_) => (number(value).is_some(), "a number"),
            InputKind::Color(_) => (value.get_type() == VariantType::COLOR, "a Color"),
            _ => {
                let is_placed = |node: Gd<Node>| node.is_class("CanvasItem") || node.is_class("Node3D");
                (
                    point(value).is_some() || value.try_to().is_ok_and(is_placed),
                    "a vector, or a node that has a position",
                )
            }
        };
        fits.then_some(()).ok_or_else(|| format!("The input {name:?} must be {kind}, not {value}."))
    }
}

impl Inputs {
    pub(crate) fn is_property(name: &str) -> bool {
        name.starts_with(INPUTS) || name.starts_with(TARGETS)
    }

    pub(crate) fn is_slot(name: &str) -> bool {
        name.starts_with(SLOT)
    }

    pub(crate) fn get(&self, property: &str, declared: &Declared<'_>) -> Option<Variant> {
        let own = property.strip_prefix(INPUTS).and_then(|name| self.values.get(name)).cloned();
        let target = property.strip_prefix(TARGETS).and_then(|name| self.targets.get(name));
        let path = target.filter(|target| target.get_type() == VariantType::NODE_PATH).cloned();
        own.or(path).or_else(|| declared.usual(property))
    }

    /// Set to its usual value, a number or a colour follows the file again. So does a point, in the editor.
    pub(crate) fn set(
        &mut self,
        property: &str,
        value: Variant,
        declared: &Declared<'_>,
        is_in_editor: bool,
    ) {
        let is_usual = declared.usual(property).is_some_and(|usual| usual == value)
            && (is_in_editor || point(&value).is_none());
        let (map, name) = match property.strip_prefix(TARGETS) {
            Some(name) => (&mut self.targets, name),
            None => (&mut self.values, &property[INPUTS.len()..]),
        };
        if is_usual || value.is_nil() {
            map.remove(name);
        } else {
            map.insert(name.to_owned(), value);
        }
    }

    /// A node becomes the input's target. Once it is gone, the point stays where it was.
    pub(crate) fn set_by_name(&mut self, name: &str, value: Variant) {
        self.targets.remove(name);
        self.values.remove(name);
        let map = if value.get_type() == VariantType::OBJECT { &mut self.targets } else { &mut self.values };
        map.insert(name.to_owned(), value);
    }

    /// Makes a slot into one of the effect's properties, if it has that many.
    pub(crate) fn fill_slot(&self, slot: &mut PropertyInfo, declared: &Declared<'_>) {
        let index = slot.property_name.to_string()[SLOT.len()..].parse().unwrap_or(usize::MAX);
        let set = [(INPUTS, &self.values), (TARGETS, &self.targets)].into_iter();
        let set: Vec<_> =
            set.flat_map(|(prefix, map)| map.keys().map(move |name| format!("{prefix}{name}"))).collect();
        let own = [INPUTS, TARGETS]
            .into_iter()
            .flat_map(|prefix| declared.inputs.iter().map(move |input| (prefix, input)));
        let own = own.map(|(prefix, input)| (format!("{prefix}{}", input.name), Some(input)));
        let own = own.filter(|(name, _)| declared.usual(name).is_some());
        let left_over =
            set.iter().filter(|name| declared.usual(name).is_none()).map(|name| (name.clone(), None));
        let Some((name, input)) = own.chain(left_over).nth(index) else { return };

        slot.variant_type = self.get(&name, declared).unwrap_or_default().get_type();
        slot.usage = if set.contains(&name) { PropertyUsageFlags::STORAGE } else { PropertyUsageFlags::NONE };
        if let Some(input) = input {
            slot.usage |= PropertyUsageFlags::EDITOR;
            slot.variant_type = declared.usual(&name).unwrap_or_default().get_type();
            slot.hint_info = hint(input, name.starts_with(TARGETS), declared.node);
        }
        slot.property_name = StringName::from(&name);
    }

    /// Gives a player every input's value. One that is not set is the file's.
    pub(crate) fn apply(
        &self,
        player: &mut Player,
        inputs: &[Input],
        node: &Spatial,
        simulation_from_world: Transform3D,
    ) {
        for Input { name, kind, .. } in inputs {
            let value = self.values.get(name);
            match kind {
                InputKind::Number(own) => {
                    player.set_number(name, value.and_then(number).unwrap_or(own.value));
                }
                InputKind::Color(own) => {
                    let color = value.and_then(|value| value.try_to::<Color>().ok());
                    let color = color.map(|color| {
                        Rgb([color.r, color.g, color.b].map(|part| (part * 255.0).round() as u8))
                    });
                    player.set_color(name, color.unwrap_or(own.value));
                }
                _ => {
                    let target = self.targets.get(name).and_then(|target| target_position(target, node));
                    if let Some(position) = target.or_else(|| value.and_then(point)) {
                        player.set_point(name, (simulation_from_world * position).to_array().map(f64::from));
                    }
                }
            }
        }
    }
}

fn hint(input: &Input, is_target: bool, node: &Spatial) -> PropertyHintInfo {
    let (hint, text) = match &input.kind {
        _ if is_target => (
            PropertyHint::NODE_PATH_VALID_TYPES,
            if node.is_3d() { "Node3D" } else { "CanvasItem" }.to_owned(),
        ),
        InputKind::Number(own) => (PropertyHint::RANGE, format!("{},{},0.001", own.min, own.max)),
        InputKind::Color(_) => (PropertyHint::COLOR_NO_ALPHA, String::new()),
        _ => (PropertyHint::NONE, String::new()),
    };
    PropertyHintInfo { hint, hint_string: GString::from(&text) }
}

fn number(value: &Variant) -> Option<f64> {
    value.try_to::<f64>().ok().or_else(|| Some(value.try_to::<i64>().ok()? as f64))
}

fn point(value: &Variant) -> Option<Vector3> {
    value
        .try_to_relaxed::<Vector3>()
        .ok()
        .or_else(|| value.try_to_relaxed().ok().map(with_z))
        .filter(|_| !value.is_nil())
}

/// A control counts by its middle. `None` while the node is not in the tree, and once it has been freed.
fn target_position(target: &Variant, own: &Spatial) -> Option<Vector3> {
    let by_path = || own.node().get_node_or_null(&target.try_to::<NodePath>().ok()?);
    let node = target.try_to::<Gd<Node>>().ok().or_else(by_path).filter(|node| node.is_inside_tree())?;
    match node.try_cast::<Control>() {
        Ok(control) => Some(with_z(control.get_global_rect().center())),
        Err(node) => Some(Spatial::of(node)?.global_transform().origin),
    }
}
