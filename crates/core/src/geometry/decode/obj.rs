//! Wavefront OBJ. Its material files are never opened.

use glam::{Vec2, Vec3};

use super::{Corner, ModelError, broken, check_size, to_byte};

pub(super) fn read(text: &str) -> Result<(Vec<Corner>, Vec<u32>), ModelError> {
    let (mut triangles, mut vertices) = (0, 0);
    // The library knows no comment at the end of a line and no backslash that continues one, and it stumbles over
    // materials that have no name.
    let (mut geometry, mut continued) = (String::new(), String::new());
    for part in text.lines().flat_map(|line| line.split('\r')).filter_map(|line| line.split('#').next()) {
        if let Some(start) = part.trim_end().strip_suffix('\\') {
            continued.extend([start, " "]);
            continue;
        }
        let line = std::mem::take(&mut continued) + part;
        let mut words = line.split_whitespace();
        match words.next() {
            Some("f") => triangles += words.count().saturating_sub(2),
            Some("v") => vertices += 1,
            Some("vt" | "vn" | "o" | "g") => {}
            _ => continue,
        }
        geometry.extend([&line, "\n"]);
    }
    check_size(triangles, vertices)?;
    if vertices == 0 {
        return Err(broken("this is not a glTF, GLB or OBJ file"));
    }
    let (parts, _) =
        tobj::load_obj_buf(&mut geometry.as_bytes(), &tobj::GPU_LOAD_OPTIONS, |_| Ok(Default::default()))
            .map_err(|error| broken(format!("the OBJ file is damaged: {error}")))?;

    let (mut corners, mut indices) = (Vec::new(), Vec::new());
    for tobj::Model { mesh, .. } in parts {
        let (first, positions) = (corners.len() as u32, mesh.positions.as_chunks::<3>().0);
        // A list that only some vertices have cannot be matched to them.
        let normals = whole::<3>(&mesh.normals, positions.len());
        let (uvs, colors) =
            (whole::<2>(&mesh.texcoords, positions.len()), whole::<3>(&mesh.vertex_color, positions.len()));
        // Some programs write colours from 0 to 255.
        let white = if mesh.vertex_color.iter().any(|&channel| channel > 2.0) { 255.0 } else { 1.0 };
        corners.extend(positions.iter().enumerate().map(|(index, &position)| {
            let [r, g, b] =
                colors.get(index).map_or([u8::MAX; 3], |color| color.map(|channel| to_byte(channel / white)));
            Corner {
                position: position.into(),
                normal: normals.get(index).and_then(|&normal| Vec3::from(normal).try_normalize()),
                uv: uvs.get(index).map(|&[u, v]| Vec2::new(u, 1.0 - v)),
                color: [r, g, b, u8::MAX],
            }
        }));
        indices.extend(mesh.indices.iter().map(|index| first + index));
    }
    Ok((corners, indices))
}

/// The numbers in groups of `N`, if there is one group for each vertex; otherwise none.
fn whole<const N: usize>(numbers: &[f32], vertices: usize) -> &[[f32; N]] {
    if numbers.len() == N * vertices { numbers.as_chunks().0 } else { &[] }
}
