//! The text of a `.tscn` or a `.tres` file.

use std::fmt::{Display, Write};

use glam::DVec3;

use crate::curve::{Points, round_to_significant};

/// A node's or resource's properties, a line each.
#[derive(Default, Clone)]
pub(super) struct Properties(String);

impl Properties {
    pub(super) fn set(&mut self, key: &str, value: impl Display) -> &mut Self {
        _ = writeln!(self.0, "{key} = {value}");
        self
    }

    pub(super) fn number(&mut self, key: &str, value: f64) -> &mut Self {
        self.set(key, format_args!("{:?}", round_to_significant(value)))
    }

    pub(super) fn extend(&mut self, other: &Self) -> &mut Self {
        self.0 += &other.0;
        self
    }
}

/// `Type(1, 2, 3)`.
pub(super) fn packed(kind: &str, numbers: impl IntoIterator<Item = f64>) -> String {
    format!(
        "{kind}({})",
        numbers.into_iter().map(|x| round_to_significant(x).to_string()).collect::<Vec<_>>().join(", ")
    )
}

pub(super) fn quoted(text: &str) -> String {
    format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\""))
}

#[derive(Default)]
pub(super) struct Scene {
    /// Each one's type and file.
    externals: Vec<(&'static str, String)>,
    /// Each one's type and properties.
    resources: Vec<(&'static str, String)>,
    nodes: String,
}

impl Scene {
    /// The path is relative, so that the scene works in any folder.
    pub(super) fn external(&mut self, kind: &'static str, file: &str) -> String {
        format!("ExtResource(\"{}\")", place_of(&mut self.externals, (kind, file.to_owned())))
    }

    pub(super) fn texture(&mut self, file: &str) -> String {
        self.external("Texture2D", file)
    }

    pub(super) fn resource(&mut self, kind: &'static str, properties: &Properties) -> String {
        format!("SubResource(\"{kind}_{}\")", place_of(&mut self.resources, (kind, properties.0.clone())))
    }

    pub(super) fn script(&mut self, source: &str) -> String {
        self.resource("GDScript", Properties::default().set("script/source", quoted(source)))
    }

    /// The first is the root, and the rest are its children.
    pub(super) fn node(&mut self, name: &str, kind: &str, properties: &Properties) {
        let parent = if self.nodes.is_empty() { "" } else { " parent=\".\"" };
        _ = write!(self.nodes, "\n[node name={} type=\"{kind}\"{parent}]\n{}", quoted(name), properties.0);
    }

    /// Straight lines through points whose values are from 0 to 1.
    pub(super) fn curve(&mut self, points: &[(f64, f64)]) -> String {
        let slope = |from: usize| match (points.get(from), points.get(from.wrapping_add(1))) {
            (Some(a), Some(b)) => round_to_significant((b.1 - a.1) / (b.0 - a.0)),
            _ => 0.0,
        };
        let point = |(index, &(t, value)): (usize, _)| {
            format!(
                "{}, {:?}, {:?}, 1, 1",
                packed("Vector2", [t, value]),
                slope(index.wrapping_sub(1)),
                slope(index)
            )
        };
        let data = points.iter().enumerate().map(point).collect::<Vec<_>>().join(", ");
        self.resource(
            "Curve",
            Properties::default().set("_data", format_args!("[{data}]")).set("point_count", points.len()),
        )
    }

    pub(super) fn gradient(&mut self, points: &Points<4>, is_stepped: bool) -> String {
        let mut properties = Properties::default();
        properties
            .set("interpolation_mode", u8::from(is_stepped))
            .set("offsets", packed("PackedFloat32Array", points.iter().map(|point| point.0)))
            .set("colors", packed("PackedColorArray", points.iter().flat_map(|point| point.1)));
        self.resource("Gradient", &properties)
    }

    /// Vectors as the pixels of a texture, which is how the GPU's particles read a list.
    pub(super) fn vector_texture(&mut self, vectors: &[DVec3]) -> String {
        let bytes = vectors.iter().flat_map(|vector| vector.as_vec3().to_array()).flat_map(f32::to_le_bytes);
        let data = format!(
            "{{\n\"data\": {},\n\"format\": \"RGBFloat\",\n\"height\": 1,\n\"mipmaps\": false,\n\"width\": {}\n}}",
            packed("PackedByteArray", bytes.map(f64::from)),
            vectors.len()
        );
        let image = self.resource("Image", Properties::default().set("data", data));
        self.resource("ImageTexture", Properties::default().set("image", image))
    }

    pub(super) fn text(&self) -> String {
        format!("[gd_scene format=3]\n{}{}", self.resources_text(), self.nodes)
    }

    /// The file of one resource, which uses all of the others.
    pub(super) fn resource_text(&self, kind: &str, properties: &Properties) -> String {
        format!(
            "[gd_resource type=\"{kind}\" format=3]\n{}\n[resource]\n{}",
            self.resources_text(),
            properties.0
        )
    }

    fn resources_text(&self) -> String {
        let mut text = String::new();
        for (id, (kind, file)) in (1..).zip(&self.externals) {
            _ = write!(text, "\n[ext_resource type=\"{kind}\" path={} id=\"{id}\"]\n", quoted(file));
        }
        for (id, (kind, properties)) in (1..).zip(&self.resources) {
            _ = write!(text, "\n[sub_resource type=\"{kind}\" id=\"{kind}_{id}\"]\n{properties}");
        }
        text
    }
}

/// Where an item is in a list, counted from 1, after adding it if it is new.
fn place_of<T: PartialEq>(list: &mut Vec<T>, item: T) -> usize {
    let index = list.iter().position(|known| *known == item).unwrap_or(list.len());
    if index == list.len() {
        list.push(item);
    }
    index + 1
}
