//! A whole job: a sword impact of five layers, from nothing to a saved file.

use egui::{Key, vec2};
use sparkloom_core::Effect;
use sparkloom_core::model::Trigger;

use crate::driver::User;

#[test]
fn a_sword_impact_is_built_timed_reshaped_varied_and_saved() {
    let mut user = User::new();
    user.command(Key::N).enter("Frame", "0").choose("Add emitter", "Flash");
    user.choose("Add emitter", "Ring").enter("Size initial", "20").enter("Life", "0,35");
    user.choose("Add emitter", "Sparks").choose("Add emitter", "Smoke");
    user.choose("Add emitter", "Burst").enter("Name", "debris").enter("Gravity y", "-900");
    user.choose("Add to Children", "Children").choose("Child 1 on", "Hit");
    user.click("Emitter child").enter("Name", "dust").choose("Add collider", "Plane");
    user.drag("smoke bar", vec2(40.0, 0.0)).drag("ring bar", vec2(12.0, 0.0));

    let before = user.enter("Frame", "4").click("Emitter flash").effect().clone();
    let alpha = user.particles()[0].color[3];
    user.drag("Alpha curve key 2", vec2(-30.0, 25.0));
    assert!(user.particles()[0].color[3] < alpha - 0.2);
    assert_eq!(*user.undo().effect(), before);

    user.click("Variations").click("Variation 5").will_pick(Some("impact.json"));
    user.command(Key::S).enter("Frame", "30");
    let saved = Effect::load(user.file("impact.json")).unwrap();
    assert!(saved.warnings.is_empty() && saved.effect == *user.effect() && saved.effect != before);
    assert_eq!(user.names(), ["flash", "ring", "sparks", "smoke", "debris", "dust"]);
    assert_eq!(user.emitter(4).children[0].on, Trigger::Hit);
    assert!(user.emitter(3).emission.delay > user.emitter(1).emission.delay);
    assert!(user.particles().iter().any(|particle| particle.emitter == 5), "the debris raises dust");
}
