//! Files that would show nothing if they were taken at their word.

use sparkloom_core::model::Blend;

use crate::support::{
    Folder, LIBGDX, PEX, PIXI, PIXI_FLAT, PLIST, encoded, imported, particles, reports, with,
};

#[test]
fn light_with_no_opacity_is_added() {
    let plist = imported(with(PLIST, "startColorAlpha</key><real>0.8", "startColorAlpha</key><real>0"));
    assert_eq!(plist.effect.emitters[0].look.blend, Blend::Add);
    assert!(particles(&plist, 1.0).iter().all(|particle| particle.color[3] == 1.0));
    assert!(
        reports(&plist.report, "blendFuncSource") && !plist.report.to_string().contains("nothing will show")
    );
}

#[test]
fn a_count_of_zero_has_a_stand_in_and_a_loss() {
    let files = [
        (with(PLIST, "maxParticles</key><real>40", "maxParticles</key><real>0"), "maxParticles"),
        (with(PEX, "maxParticles value=\"40.7\"", "maxParticles value=\"0\""), "maxParticles"),
        (with(LIBGDX, "max: 200", "max: 0"), "Count"),
    ];
    for (file, field) in files {
        let effect = imported(file);
        assert!(reports(&effect.report, field) && effect.report.to_string().contains("is used instead"));
        assert!(particles(&effect, 1.2).len() > 15, "{field}");
    }
}

#[test]
fn an_import_that_shows_nothing_says_why() {
    let clear = with(PLIST, "startColorAlpha</key><real>0.8", "startColorAlpha</key><real>0");
    let tiny = with(PLIST, "SizeVariance</key><real>5", "SizeVariance</key><real>0");
    let files = [
        (with(&clear, "Source</key><real>1", "Source</key><real>770"), "its opacity is 0"),
        (with(&tiny, "Size</key><real>30", "Size</key><real>0"), "its size is 0"),
        (with(LIBGDX, "highMin: 1.0\nhighMax: 1.0", "highMin: 0.0\nhighMax: 0.0"), "its opacity is 0"),
        (
            with(PIXI_FLAT, r#""0xff8000", "end": "0000ff""#, r#""000000", "end": "000000""#),
            "black adds no light",
        ),
    ];
    for (file, cause) in files {
        let report = imported(file).report.to_string();
        assert!(report.contains(&format!("nothing will show, as {cause}")), "{cause}: {report}");
    }
    let folder = Folder::new();
    folder.write(
        "dot.png",
        encoded(&sparkloom_core::Image::new(1, 1, vec![0; 4]).unwrap(), image::ImageFormat::Png),
    );
    assert!(folder.import(PLIST).report.to_string().contains("its texture is blank"));
    assert!(
        [PEX, PLIST, LIBGDX, PIXI]
            .iter()
            .all(|file| !imported(file).report.to_string().contains("nothing will"))
    );
}
