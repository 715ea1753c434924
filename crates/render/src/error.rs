//! What can go wrong while drawing.

/// Why nothing could be drawn.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum RenderError {
    /// There is no graphics driver.
    #[error("no graphics driver was found. {}", INSTALL_HINT)]
    NoDriver,
    /// The driver refused to start, or to do something.
    #[error("the graphics driver failed: {0}")]
    Driver(String),
    /// The device is gone for good, as after a reset of its driver. Go on with a new [`Gpu`](crate::Gpu).
    #[error("the GPU stopped working; its driver may have been reset, updated or overloaded")]
    DeviceLost,
    /// The picture has no pixels, or more than the GPU takes.
    #[error("the picture is {} × {}; on this GPU each side must be from 1 to {most}", size[0], size[1])]
    #[non_exhaustive]
    PictureSize {
        /// Its width and height.
        size: [u32; 2],
        /// The GPU's limit.
        most: u32,
    },
    /// A texture's image is larger than the GPU takes.
    #[error("the image is {} × {}; on this GPU each side must be from 1 to {most}", size[0], size[1])]
    #[non_exhaustive]
    ImageSize {
        /// Its width and height.
        size: [u32; 2],
        /// The GPU's limit.
        most: u32,
    },
    /// The draw list does not fit in the GPU's buffers.
    #[error("the particles need {} MB in one buffer; this GPU's limit is {} MB", bytes >> 20, most >> 20)]
    #[non_exhaustive]
    TooManyParticles {
        /// What they need.
        bytes: u64,
        /// The GPU's limit.
        most: u64,
    },
    /// The camera shows nothing, or has a number that is not finite.
    #[error("the camera's view is empty; its size, distance and field of view must be above 0")]
    EmptyView,
    /// The GPU has no memory left for a picture, an image or the particles. Less may still fit.
    #[error("the GPU has run out of memory; try a smaller picture, smaller images or fewer particles")]
    OutOfMemory,
    /// A plan that was made for one GPU was given to another, which cannot run compute shaders.
    #[error("the plan needs compute shaders, which this GPU cannot run; plan the effect for this GPU")]
    NoCompute,
    /// A [`QuadBuffer`](crate::QuadBuffer) was given a buffer that cannot be drawn from.
    #[error("a buffer of quads must have the VERTEX usage")]
    NotVertexBuffer,
}

const INSTALL_HINT: &str = if cfg!(target_os = "linux") {
    "Install your GPU's Vulkan driver, or the software one: the packages are mesa-vulkan-drivers \
     and libvulkan1 on Debian and Ubuntu, mesa-vulkan-drivers and vulkan-loader on Fedora, and \
     vulkan-swrast on Arch"
} else {
    "Install or update your GPU's driver; Vulkan, Metal, Direct3D 12 and OpenGL all work"
};
