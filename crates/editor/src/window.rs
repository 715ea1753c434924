//! The window, its event loop and its GPU device, as each operating system needs them.

use std::path::PathBuf;
use std::sync::Arc;

use eframe::egui_wgpu::{WgpuConfiguration, WgpuSetupCreateNew};
use eframe::{EventLoopBuilder, UserEvent, wgpu};
use sparkloom_render::{Gpu, RenderError};

use crate::app::{Editor, Options, Rescue};
use crate::dialog::SystemDialogs;
use crate::error::Error;

/// Names the folder in which the window's layout, the settings and the autosaves are kept.
const APP_ID: &str = "sparkloom";

/// Opens the editor's window, and returns when it closes.
pub(crate) fn open(files: Vec<PathBuf>, rescue: Rescue) -> Result<(), Error> {
    let icon = eframe::icon_data::from_png_bytes(include_bytes!(concat!(env!("ASSETS"), "/icon.png")))
        .unwrap_or_default();
    let viewport = egui::ViewportBuilder::default()
        .with_app_id(APP_ID)
        .with_icon(icon)
        .with_inner_size([1400.0, 860.0])
        .with_min_inner_size([900.0, 560.0]);
    let native = eframe::NativeOptions {
        viewport,
        event_loop_builder: Some(Box::new(set_up_event_loop)),
        wgpu_options: WgpuConfiguration { wgpu_setup: gpu_setup().into(), ..WgpuConfiguration::default() },
        ..eframe::NativeOptions::default()
    };
    let create: eframe::AppCreator<'_> = Box::new(|context| {
        let (data_folder, dialogs) = (eframe::storage_dir(APP_ID), Box::new(SystemDialogs::new(context)));
        Ok(Box::new(Editor::new(context, Options { files, data_folder, dialogs, rescue })))
    });
    eframe::run_native("Sparkloom", native, create).map_err(|error| match error {
        // The renderer's own error says what to install.
        eframe::Error::Wgpu(error) => {
            Gpu::new().err().unwrap_or(RenderError::Driver(error.to_string())).into()
        }
        // What comes before the cause is a place in the window library's source.
        error => Error::Window(error.to_string().rsplit(": ").next().unwrap_or_default().to_owned()),
    })
}

/// Asks for the limits that the adapter has. eframe's own choice is more than some have, and the renderer needs less.
fn gpu_setup() -> WgpuSetupCreateNew {
    WgpuSetupCreateNew {
        device_descriptor: Arc::new(|adapter| wgpu::DeviceDescriptor {
            required_limits: adapter.limits(),
            ..wgpu::DeviceDescriptor::default()
        }),
        ..WgpuSetupCreateNew::without_display_handle()
    }
}

/// winit's own menu would take Cmd+Q, and end the program with no question about unsaved work.
#[cfg(target_os = "macos")]
fn set_up_event_loop(builder: &mut EventLoopBuilder<UserEvent>) {
    winit::platform::macos::EventLoopBuilderExtMacOS::with_default_menu(builder, false);
}

/// winit hears of no dropped files on Wayland, so X11 comes first. Most Wayland desktops offer that too.
#[cfg(target_os = "linux")]
fn set_up_event_loop(builder: &mut EventLoopBuilder<UserEvent>) {
    // Tried here, since an event loop that fails cannot be followed by another.
    if xkbcommon_dl::x11::xkbcommon_x11_option().is_some() && x11rb::connect(None).is_ok() {
        winit::platform::x11::EventLoopBuilderExtX11::with_x11(builder);
    }
}

#[cfg(not(any(target_os = "macos", target_os = "linux")))]
fn set_up_event_loop(_: &mut EventLoopBuilder<UserEvent>) {}

#[cfg(test)]
mod tests {
    use sparkloom_core::{Bounds, Camera, DrawList, Images, Plan, Player, presets};
    use sparkloom_render::{Canvas, Scene};

    use super::*;

    /// wgpu's empty back end checks every call against the limits, and draws nothing.
    #[test]
    fn an_adapter_below_the_default_limits_opens_and_draws() {
        let mut descriptor = wgpu::InstanceDescriptor::new_without_display_handle();
        descriptor.backends = wgpu::Backends::NOOP;
        descriptor.backend_options.noop = wgpu::NoopBackendOptions {
            limits: Some(wgpu::Limits::downlevel_webgl2_defaults()),
            ..wgpu::NoopBackendOptions::enabled()
        };
        let instance = wgpu::Instance::new(descriptor);
        let open = |setup: WgpuSetupCreateNew| {
            let adapter =
                pollster::block_on(instance.request_adapter(&wgpu::RequestAdapterOptions::default()))
                    .unwrap();
            pollster::block_on(adapter.request_device(&(setup.device_descriptor)(&adapter)))
        };
        assert!(open(WgpuSetupCreateNew::without_display_handle()).is_err());

        let (device, queue) = open(gpu_setup()).unwrap();
        let mut canvas = Canvas::new(&Gpu::from_device(device, queue).guarded());
        for preset in presets::ALL {
            let (effect, mut list) = (preset.effect(), DrawList::default());
            let mut player = Player::new(&Plan::new(&effect, &Images::default()).unwrap());
            player.advance(0.2);
            player.draw(&mut list);
            let bounds = Bounds { min: [-100.0; 3], max: [100.0; 3] };
            let scene = Scene::new(&effect, [64, 64], Camera::fit(effect.space, bounds, 1.0));
            canvas.draw(&mut list, &scene).expect(preset.name);
        }
    }
}
