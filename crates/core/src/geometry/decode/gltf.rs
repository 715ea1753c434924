//! glTF 2.0, as text or as GLB. Every mesh of its scene is taken, at rest, with its material's base colour.
//! Its images are never opened, and no address is ever fetched.

use std::borrow::Cow;
use std::path::{Component, Path, PathBuf};

use base64::prelude::{BASE64_STANDARD, Engine};
use glam::{Mat3, Mat4, Vec3, Vec4};
use gltf::accessor::{DataType, Dimensions};
use gltf::mesh::Mode;
use gltf::{Accessor, Document, Glb, Node, Primitive, Semantic};
use serde_json::Value;

use super::{Corner, ModelError, ReadBeside, broken, check_size, to_byte};
use crate::limits;

type Result<T> = std::result::Result<T, ModelError>;

/// Required extensions that begin so change only materials, textures and lights.
const HARMLESS_EXTENSIONS: [&str; 4] = ["KHR_materials_", "KHR_texture_", "EXT_texture_", "KHR_lights_"];
/// Nodes and primitives in a scene, each counted as often as it is reached.
const MAX_PARTS: usize = 1 << 17;

pub(super) struct File {
    json: Value,
    /// A GLB file's own buffer.
    binary: Option<Vec<u8>>,
}

impl File {
    pub(super) fn text(text: &str) -> Result<Self> {
        let json: Value = serde_json::from_str(text).map_err(damaged)?;
        let version =
            json["asset"]["version"].as_str().ok_or_else(|| broken("this is not a glTF, GLB or OBJ file"))?;
        if !version.starts_with('2') {
            return Err(broken(format!("this is glTF {version}; save it as glTF 2.0")));
        }
        Ok(Self { json, binary: None })
    }

    pub(super) fn binary(bytes: &[u8]) -> Result<Self> {
        const HEADER: u32 = 12;
        // The library subtracts the header from the stated length without looking.
        let length =
            bytes.get(8..).and_then(|rest| rest.first_chunk()).map(|&length| u32::from_le_bytes(length));
        if length.is_none_or(|length| length < HEADER) {
            return Err(damaged("its header is cut short"));
        }
        let Glb { json, bin, .. } = Glb::from_slice(bytes).map_err(damaged)?;
        let text = String::from_utf8_lossy(&json);
        Ok(Self { binary: bin.map(Cow::into_owned), ..Self::text(text.trim_end_matches('\0'))? })
    }

    pub(super) fn read(self, beside: &mut ReadBeside<'_>) -> Result<(Vec<Corner>, Vec<u32>)> {
        let Self { json, mut binary } = self;
        let document = document(json)?;
        let parts = parts(&document)?;
        let sum = |count: fn(&Primitive<'_>) -> usize| {
            parts.iter().map(|part| count(&part.0)).fold(0, usize::saturating_add)
        };
        check_size(sum(triangle_count), sum(vertex_count))?;

        let (mut buffers, mut bytes) = (Vec::new(), 0);
        for buffer in document.buffers() {
            let data = match buffer.source() {
                gltf::buffer::Source::Bin => binary.take().ok_or_else(|| damaged("a buffer is missing"))?,
                gltf::buffer::Source::Uri(uri) => read_uri(uri, beside)?,
            };
            bytes += data.len() as u64;
            if bytes > limits::MODEL_BYTES {
                return Err(ModelError { is_too_large: true, ..too_many_bytes() });
            }
            buffers.push(data);
        }
        let mut triangles = (Vec::new(), Vec::new());
        for (primitive, transform) in &parts {
            add_primitive(&mut triangles, primitive, *transform, &buffers)?;
        }
        Ok(triangles)
    }

    /// The paths that [`Self::read`] may ask for.
    pub(super) fn buffer_names(&self) -> Vec<PathBuf> {
        let uris =
            self.json["buffers"].as_array().into_iter().flatten().filter_map(|buffer| buffer["uri"].as_str());
        uris.filter(|uri| !uri.starts_with("data:")).filter_map(|uri| relative_path(uri).ok()).collect()
    }

    /// The file with its buffers inside it; `None` if they all are already.
    #[cfg(feature = "files")]
    pub(super) fn embedded(mut self, beside: &mut ReadBeside<'_>) -> Result<Option<Vec<u8>>> {
        let buffers = self.json.get_mut("buffers").and_then(Value::as_array_mut).into_iter().flatten();
        let mut is_changed = false;
        for uri in buffers.filter_map(|buffer| buffer.get_mut("uri")) {
            if let Some(path) = uri.as_str().filter(|uri| !uri.starts_with("data:")) {
                let data = BASE64_STANDARD.encode(read_uri(path, beside)?);
                (*uri, is_changed) = (format!("data:application/octet-stream;base64,{data}").into(), true);
            }
        }
        let json = self.json.to_string().into_bytes();
        let bytes = match self.binary {
            _ if !is_changed => return Ok(None),
            None => json,
            Some(binary) => {
                // The library works out the length.
                let header = gltf::binary::Header { magic: *b"glTF", version: 2, length: 0 };
                Glb { header, json: json.into(), bin: Some(binary.into()) }.to_vec().map_err(damaged)?
            }
        };
        if bytes.len() as u64 > limits::MODEL_BYTES { Err(too_many_bytes()) } else { Ok(Some(bytes)) }
    }
}

fn damaged(cause: impl std::fmt::Display) -> ModelError {
    let cause: String = cause.to_string().chars().take(200).collect();
    broken(format!("the glTF file is damaged: {cause}"))
}

fn too_many_bytes() -> ModelError {
    broken(format!("with its buffers it is larger than the limit of {} MB", limits::MODEL_BYTES >> 20))
}

/// The parts of a file that hold triangles, checked by the library. The rest is left unread, so that a fault in it is
/// no fault of the model.
fn document(mut json: Value) -> Result<Document> {
    make_integers(&mut json);
    macro_rules! part {
        ($key:literal) => {
            serde_json::from_value::<Option<_>>(json[$key].take()).map_err(damaged)?.unwrap_or_default()
        };
    }
    let mut root = gltf::json::Root {
        accessors: part!("accessors"),
        buffers: part!("buffers"),
        buffer_views: part!("bufferViews"),
        extensions_required: part!("extensionsRequired"),
        materials: json["materials"].as_array().into_iter().flatten().map(material).collect::<Result<_>>()?,
        meshes: part!("meshes"),
        nodes: part!("nodes"),
        scene: part!("scene"),
        scenes: part!("scenes"),
        ..Default::default()
    };
    let is_harmless = |name: &String| HARMLESS_EXTENSIONS.iter().any(|start| name.starts_with(start));
    if let Some(name) = std::mem::take(&mut root.extensions_required).iter().find(|name| !is_harmless(name)) {
        return Err(broken(format!("it needs the extension {name}; export it without compression")));
    }
    for node in &mut root.nodes {
        (node.camera, node.skin) = (None, None);
    }
    // The library's own check looks these up before it has checked them.
    let mut attributes =
        root.meshes.iter().flat_map(|mesh| &mesh.primitives).flat_map(|part| part.attributes.values());
    if attributes.any(|accessor| accessor.value() >= root.accessors.len()) {
        return Err(damaged("a mesh refers to a missing accessor"));
    }
    Document::from_json(root).map_err(damaged)
}

/// glTF lets an integer be written as `1.0`, and the library does not.
fn make_integers(json: &mut Value) {
    match json {
        Value::Array(items) => items.iter_mut().for_each(make_integers),
        Value::Object(members) => members.values_mut().for_each(make_integers),
        _ => {
            if let Some(whole) = json.as_f64().filter(|&number| number == f64::from(number as u32)) {
                *json = (whole as u32).into();
            }
        }
    }
}

/// With its base colour alone.
fn material(json: &Value) -> Result<gltf::json::Material> {
    let mut material = gltf::json::Material::default();
    if let Some(color) = json.pointer("/pbrMetallicRoughness/baseColorFactor") {
        material.pbr_metallic_roughness.base_color_factor =
            serde_json::from_value(color.clone()).map_err(damaged)?;
    }
    Ok(material)
}

/// Each primitive that has triangles, with its place in the scene. A file with no scene gives all of its meshes.
fn parts(document: &Document) -> Result<Vec<(Primitive<'_>, Mat4)>> {
    let mut parts = Vec::new();
    match document.default_scene().or_else(|| document.scenes().next()) {
        None => parts
            .extend(document.meshes().flat_map(|mesh| mesh.primitives()).map(|part| (part, Mat4::IDENTITY))),
        Some(scene) => {
            let mut nodes: Vec<(Node<'_>, _)> = scene.nodes().map(|node| (node, Mat4::IDENTITY)).collect();
            let mut next = 0;
            while let Some((node, outer)) = nodes.get(next).cloned() {
                let transform = outer * Mat4::from_cols_array_2d(&node.transform().matrix());
                parts.extend(
                    node.mesh().iter().flat_map(gltf::Mesh::primitives).map(|part| (part, transform)),
                );
                nodes.extend(node.children().map(|child| (child, transform)));
                if nodes.len() + parts.len() > MAX_PARTS {
                    return Err(broken(format!(
                        "its nodes form a cycle, or exceed the limit of {MAX_PARTS}"
                    )));
                }
                next += 1;
            }
        }
    }
    parts.retain(|(primitive, _)| triangle_count(primitive) > 0);
    Ok(parts)
}

fn vertex_count(primitive: &Primitive<'_>) -> usize {
    primitive.get(&Semantic::Positions).map_or(0, |positions| positions.count())
}

fn triangle_count(primitive: &Primitive<'_>) -> usize {
    let corners = primitive.indices().map_or_else(|| vertex_count(primitive), |indices| indices.count());
    match primitive.mode() {
        Mode::Triangles => corners / 3,
        Mode::TriangleStrip | Mode::TriangleFan => corners.saturating_sub(2),
        Mode::Points | Mode::Lines | Mode::LineLoop | Mode::LineStrip => 0,
    }
}

/// The bytes of a `data:` URI, or of a file at a relative path.
fn read_uri(uri: &str, beside: &mut ReadBeside<'_>) -> Result<Vec<u8>> {
    if let Some(rest) = uri.strip_prefix("data:") {
        let (_, data) = rest.split_once(";base64,").ok_or_else(|| damaged("a buffer is not in Base64"))?;
        return BASE64_STANDARD.decode(data).map_err(damaged);
    }
    beside(&relative_path(uri)?)
}

fn relative_path(uri: &str) -> Result<PathBuf> {
    let name = percent_encoding::percent_decode_str(uri).decode_utf8_lossy().replace('\\', "/");
    let is_relative =
        Path::new(&name).components().all(|part| !matches!(part, Component::Prefix(_) | Component::RootDir));
    if !is_relative || name.contains(':') {
        let shown: String = uri.chars().take(80).collect();
        return Err(broken(format!(
            "its buffer is at {shown:?}; only a path from the model's own folder is read, and no address is fetched"
        )));
    }
    Ok(name.into())
}

fn add_primitive(
    (corners, indices): &mut (Vec<Corner>, Vec<u32>),
    primitive: &Primitive<'_>,
    transform: Mat4,
    buffers: &[Vec<u8>],
) -> Result<()> {
    use {DataType as Type, Dimensions as Shape};
    const FRACTIONS: &[Type] = &[Type::F32, Type::U8, Type::U16];
    let count = vertex_count(primitive);
    let forms: [(_, &[_], &[_]); 4] = [
        (Semantic::Positions, &[Type::F32], &[Shape::Vec3]),
        (Semantic::Normals, &[Type::F32], &[Shape::Vec3]),
        (Semantic::TexCoords(0), FRACTIONS, &[Shape::Vec2]),
        (Semantic::Colors(0), FRACTIONS, &[Shape::Vec3, Shape::Vec4]),
    ];
    for (semantic, types, shapes) in forms {
        primitive
            .get(&semantic)
            .map_or(Ok(()), |accessor| check_accessor(&accessor, types, shapes, buffers))?;
    }
    if let Some(accessor) = primitive.indices() {
        check_accessor(&accessor, &[Type::U8, Type::U16, Type::U32], &[Shape::Scalar], buffers)?;
    }

    let reader = primitive.reader(|buffer| buffers.get(buffer.index()).map(Vec::as_slice));
    let tint = Vec4::from(primitive.material().pbr_metallic_roughness().base_color_factor());
    let turn = Mat3::from_mat4(transform).inverse().transpose();
    let mut normals = reader.read_normals().into_iter().flatten();
    let mut uvs = reader.read_tex_coords(0).into_iter().flat_map(gltf::mesh::util::ReadTexCoords::into_f32);
    let mut colors = reader.read_colors(0).into_iter().flat_map(gltf::mesh::util::ReadColors::into_rgba_f32);
    let first = corners.len() as u32;
    corners.extend(reader.read_positions().into_iter().flatten().take(count).map(|position| {
        let [r, g, b, alpha] = (colors.next().map_or(Vec4::ONE, Vec4::from) * tint).to_array();
        Corner {
            position: transform.transform_point3(position.into()),
            normal: normals.next().and_then(|normal| (turn * Vec3::from(normal)).try_normalize()),
            uv: uvs.next().map(Into::into),
            color: [to_srgb(r), to_srgb(g), to_srgb(b), alpha].map(to_byte),
        }
    }));

    let own: Vec<u32> =
        reader.read_indices().map_or_else(|| (0..count as u32).collect(), |own| own.into_u32().collect());
    let added = corners.len() as u32 - first;
    if own.len() < 3 || own.iter().any(|&index| index >= added) {
        return Err(damaged("a triangle refers to a missing vertex"));
    }
    let is_mirrored = transform.determinant() < 0.0;
    for at in 0..triangle_count(primitive) {
        let [a, b, c] = match primitive.mode() {
            Mode::TriangleStrip => [at, at + 1 + at % 2, at + 2 - at % 2],
            Mode::TriangleFan => [at + 1, at + 2, 0],
            _ => [3 * at, 3 * at + 1, 3 * at + 2],
        };
        let places = if is_mirrored { [a, c, b] } else { [a, b, c] };
        indices.extend(places.map(|place| first + own.get(place).copied().unwrap_or(0)));
    }
    Ok(())
}

/// The library's readers panic at a type that they do not expect, and do their sums unchecked.
fn check_accessor(
    accessor: &Accessor<'_>,
    types: &[DataType],
    shapes: &[Dimensions],
    buffers: &[Vec<u8>],
) -> Result<()> {
    let holds = |view: gltf::buffer::View<'_>, offset: usize, count: usize, size: usize| {
        let stride = view.stride().unwrap_or(size);
        let end = || count.checked_sub(1)?.checked_mul(stride)?.checked_add(offset)?.checked_add(size);
        let view_end = view.offset().checked_add(view.length());
        stride >= size
            && end().is_some_and(|end| end <= view.length())
            && view_end.is_some_and(|end| end <= buffers[view.buffer().index()].len())
    };
    let (count, size) = (accessor.count(), accessor.size());
    let is_dense_whole = accessor.view().is_none_or(|view| holds(view, accessor.offset(), count, size));
    let is_sparse_whole = accessor.sparse().is_none_or(|sparse| {
        let (places, values) = (sparse.indices(), sparse.values());
        holds(places.view(), places.offset(), sparse.count(), places.index_type().size())
            && holds(values.view(), values.offset(), sparse.count(), size)
    });
    if !(types.contains(&accessor.data_type()) && shapes.contains(&accessor.dimensions())) {
        Err(damaged(format!("accessor {} holds the wrong type of number", accessor.index())))
    } else if count == 0 || !is_dense_whole || !is_sparse_whole {
        Err(damaged(format!("accessor {} reaches past the end of its buffer", accessor.index())))
    } else {
        Ok(())
    }
}

/// glTF's colours are amounts of light. This is the curve of [`crate::srgb`] in single precision; in double precision,
/// some vertex colours could round to another byte.
fn to_srgb(light: f32) -> f32 {
    if light <= 0.003_130_8 { light * 12.92 } else { 1.055 * libm::powf(light, 1.0 / 2.4) - 0.055 }
}
