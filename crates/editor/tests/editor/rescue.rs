//! A window whose GPU is lost, and one that a bug brings down.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::rc::Rc;

use eframe::{egui_wgpu, wgpu};
use egui::{Key, ViewportCommand, ViewportId};
use egui_kittest::Harness;
use egui_kittest::wgpu::{WgpuTestRenderer, create_render_state, default_wgpu_setup};
use sparkloom_render::RenderError;

use crate::driver::{DOTS, User};

/// A user with two edited tabs, whose GPU is lost before either has been autosaved.
fn stricken() -> User {
    let window = create_render_state(default_wgpu_setup(), egui_wgpu::RendererOptions::PREDICTABLE);
    let device = window.device.clone();
    let builder = Harness::builder().with_size([1280.0, 720.0]);
    let mut user = User::editing_in(DOTS, builder.renderer(WgpuTestRenderer::from_render_state(window)));
    user.enter("Life", "2").command(Key::N).choose("Add emitter", "Sparks");
    device.destroy();
    device.poll(wgpu::PollType::wait_indefinitely()).unwrap();
    user.steps(1);
    assert!(
        user.harness.output().viewport_output[&ViewportId::ROOT].commands.contains(&ViewportCommand::Close)
    );
    assert!(user.harness.output().shapes.is_empty(), "egui would panic as it painted them");
    user
}

#[test]
fn a_new_window_takes_over_the_documents_and_their_history_and_says_why() {
    let user = stricken();
    let (rescue, home) = (user.rescue.clone(), user.crash());
    assert_eq!(rescue.cause(), Some(RenderError::DeviceLost));
    let mut user = User::reopened(&home, rescue);
    assert!(user.sees("The GPU stopped working"));
    assert!(!user.click("OK").sees("Recover unsaved work?"));
    assert_eq!(
        (user.titles(), user.names()),
        (vec!["effect.json".into(), "Untitled".into()], vec!["sparks"])
    );
    assert_eq!(user.click("Tab effect.json, unsaved").emitter(0).life.from, 2.0);
    assert!(!user.undo().document().is_unsaved());
    user.command(Key::Q).click("Don't save");
    assert!(!User::window(&user.crash(), &[]).sees("Recover unsaved work?"));
}

#[test]
fn if_no_window_can_be_opened_the_work_is_offered_at_the_next_start() {
    let mut user = User::window(&stricken().crash(), &[]);
    assert_eq!(user.click("Recover").names(), ["sparks"]);
}

#[test]
fn a_panic_autosaves_the_very_last_edit() {
    let mut user = User::editing(DOTS);
    let home = Rc::clone(&user.home);
    let bug = catch_unwind(AssertUnwindSafe(move || {
        user.enter("Life", "2");
        std::panic::resume_unwind(Box::new(()))
    }));
    assert!(bug.is_err());
    assert_eq!(User::window(&home, &[]).click("Recover").emitter(0).life.from, 2.0);
}
