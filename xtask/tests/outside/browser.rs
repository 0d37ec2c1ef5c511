use xshell::{Shell, cmd};

use crate::{assert_has, expect, program, root, scratch};

/// Starts Chromium with no window and no network traffic of its own, and with a profile in the current folder.
pub(crate) fn flags(sh: &Shell) -> Vec<String> {
    let fixed = "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking \
                 --disable-component-update --disable-sync";
    let sandbox = (cmd!(sh, "id -u").read().unwrap() == "0").then_some("--no-sandbox");
    let profile = format!("--user-data-dir={}/profile", sh.current_dir().display());
    fixed.split(' ').chain(sandbox).map(String::from).chain([profile]).collect()
}

/// The text that Chromium shows of `out/report.html`, once its layout has been checked wide and on a phone.
/// The gate tables that were `folded` away are opened first.
fn render(sh: &Shell, least_plots: usize, folded: usize) -> String {
    assert!(sh.read_file("out/report.html").unwrap().len() < 2_000_000);
    sh.write_file("probe.html", include_str!("probe.html")).unwrap();
    let here = sh.current_dir();
    let [wide, _phone] = ["1280", "375"].map(|width| {
        let chromium = cmd!(sh, "chromium --allow-file-access-from-files --dump-dom").args(flags(sh));
        let dom = chromium.arg(format!("file://{}/probe.html#{width}", here.display()));
        let dom = dom.ignore_stderr().read().unwrap();
        let seen = dom.split("<pre id=\"seen\">").nth(1).unwrap().split("</pre>").next().unwrap();
        let seen: serde_json::Value = serde_json::from_str(seen).unwrap();
        let widths =
            |key: &str| seen[key].as_array().unwrap().iter().map(|width| width.as_f64().unwrap()).collect::<Vec<_>>();
        assert!(
            widths("plots").len() >= least_plots && widths("plots").iter().all(|&width| width > 280.0),
            "{}",
            seen["plots"]
        );
        assert_eq!(seen["folded"], folded);
        assert!(widths("bars").iter().any(|&width| width > 50.0));
        assert_eq!((&seen["overflows"], &seen["loaded"]), (&false.into(), &0.into()), "at {width} pixels");
        seen["text"].as_str().unwrap().to_owned()
    });
    wide
}

#[test]
#[ignore = "needs Chromium"]
fn a_passing_and_a_failing_report_render() {
    let (scratch, root) = (scratch(), root());
    let sh = &scratch.sh;
    let lab = program(sh, "lab");
    expect(0, cmd!(sh, "{lab} --snapshots {root}/snapshots"));
    let text = render(sh, 15, 15);
    assert!(text.starts_with("PASS"));
    assert_has(&text, &["15 chapters passed", "ch07 interpolation", "first_peak", "within 5% of 0.64"]);

    expect(1, cmd!(sh, "{lab} run ch10 --set dt=0.1"));
    let text = render(sh, 1, 0);
    assert!(text.starts_with("FAIL"));
    assert_has(&text[..text.find("Parameters").unwrap()], &["Failures", "first_peak", "0.5886", "past the bound"]);
}
