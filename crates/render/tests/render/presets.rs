//! Every preset draws, cheaply, on dark and on light.

use sparkloom_core::{Camera, presets};

use crate::stage::Stage;

#[test]
fn every_preset_shows_on_black_and_on_white_in_at_most_three_draw_calls() {
    for preset in presets::ALL {
        let effect = preset.effect();
        let moments = [0.05, 0.3, 1.0, preset.best_time].map(|time| Stage::flat().playing(&effect, time));
        let mut changed = [0, 0];
        for mut stage in moments {
            let Some(bounds) = stage.list.bounds() else { continue };
            stage.scene = sparkloom_render::Scene::new(
                &effect,
                stage.scene.size,
                Camera::fit(effect.space, bounds, 1.0),
            );
            let (picture, stats) = stage.draw();
            assert!(stats.draw_calls <= 3, "{} takes {} draw calls", preset.name, stats.draw_calls);
            for [color @ .., alpha] in picture.rgba.as_chunks::<4>().0 {
                changed[0] += usize::from(color.iter().any(|&channel| channel > 16));
                changed[1] += usize::from(color.iter().any(|channel| alpha.saturating_sub(*channel) > 16));
            }
        }
        assert!(changed.iter().all(|&pixels| pixels >= 20), "{} barely shows: {changed:?}", preset.name);
    }
}
