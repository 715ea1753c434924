//! A camera as the shader takes it, from the forms in which engines have theirs.

use bytemuck::{Pod, Zeroable};
use glam::{Affine2, Mat4, Vec2, Vec3};

use crate::model::{ColorSpace, Fog, Rgb};
use crate::{FlatView, ViewMatrices, srgb};

/// `View` in `view.wgsl`.
#[repr(C)]
#[derive(Debug, Clone, Copy, PartialEq, Pod, Zeroable)]
pub struct ViewParams {
    pub view_from_world: [[f32; 4]; 4],
    pub clip_from_view: [[f32; 4]; 4],
    pub view_from_clip: [[f32; 4]; 4],
    pub fog_color: [f32; 4],
    pub fog_range: [f32; 2],
    pub size: [f32; 2],
}

impl ViewParams {
    /// With no fog. `None` if the camera shows nothing, as at a zoom of 0.
    pub fn new(camera: &ViewMatrices, size: [u32; 2]) -> Option<Self> {
        // In f64, since the determinant of a very wide flat view is too small for f32.
        let clip_from_view = camera.clip().as_dmat4();
        let view_from_clip = clip_from_view.try_inverse()?.as_mat4();
        (view_from_clip.is_finite() && camera.view().is_finite()).then(|| Self {
            view_from_world: camera.view_from_world,
            clip_from_view: camera.clip_from_view,
            view_from_clip: view_from_clip.to_cols_array_2d(),
            size: size.map(|side| side as f32),
            ..Self::zeroed()
        })
    }

    pub fn with_fog(self, fog: Option<&Fog>, space: ColorSpace) -> Self {
        let Some(fog) = fog else { return self };
        let [r, g, b] = blended(fog.color, space);
        Self { fog_color: [r, g, b, 1.0], fog_range: [fog.start as f32, fog.end as f32], ..self }
    }
}

/// A colour as the numbers that are blended.
pub fn blended(color: Rgb, space: ColorSpace) -> [f32; 3] {
    color
        .to_unit()
        .map(|channel| if space == ColorSpace::Srgb { channel } else { srgb::to_linear(channel) } as f32)
}

impl ViewMatrices {
    /// A 2D engine's transform: where the world's x and y axes and its origin fall, in pixels right and down from
    /// the picture's top left. It may turn, stretch, shear and mirror.
    #[doc(hidden)]
    pub fn from_transform(pixel_from_world: [f32; 6], size: [f32; 2]) -> Self {
        let (transform, size) = (Affine2::from_cols_array(&pixel_from_world), Vec2::from(size));
        let center = transform.inverse().transform_point2(size / 2.0);
        // All but the move goes into the projection, so that billboards turn with the picture.
        let shown = size / transform.y_axis.length();
        let (view, mut clip) = FlatView { center: center.into(), size: shown.into() }.matrices();
        let axis = |pixels: Vec2| (pixels * Vec2::new(2.0, -2.0) / size).extend(0.0).extend(0.0);
        (clip.x_axis, clip.y_axis) = (axis(transform.x_axis), axis(transform.y_axis));
        Self { view_from_world: view.to_cols_array_2d(), clip_from_view: clip.to_cols_array_2d() }
    }

    /// For a projection whose depth runs from -1 to 1, as OpenGL's does: the same with depth from 0 to 1.
    #[doc(hidden)]
    pub fn with_unsigned_depth(self) -> Self {
        let halved = Mat4::from_translation(Vec3::Z / 2.0) * Mat4::from_scale(Vec3::new(1.0, 1.0, 0.5));
        Self { clip_from_view: (halved * self.clip()).to_cols_array_2d(), ..self }
    }

    /// Whether nearer things have the greater depth.
    #[doc(hidden)]
    pub fn has_reversed_depth(&self) -> bool {
        let [near, far] = [-1.0, -1e4].map(|z| self.clip().project_point3(Vec3::Z * z).z);
        near > far
    }
}
