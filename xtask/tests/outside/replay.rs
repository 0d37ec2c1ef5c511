//! The replay of a report page, played in Chromium with real key and mouse events.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Command, Stdio};

use serde_json::{Value, json};
use xshell::{Shell, cmd};

use crate::browser::flags;
use crate::{assert_has, expect, program, scratch};

/// A page in Chromium, driven through the DevTools protocol on a pair of pipes.
struct Page {
    chromium: Child,
    answers: BufReader<ChildStdout>,
    session: Value,
}

impl Page {
    fn open(sh: &Shell, runs_scripts: bool) -> Self {
        let mut chromium = Command::new("sh");
        chromium.args(["-c", r#"exec chromium "$@" 3<&0 4>&1 >&2"#, "sh", "--remote-debugging-pipe"]).args(flags(sh));
        let mut chromium = chromium.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let answers = BufReader::new(chromium.stdout.take().unwrap());
        let mut page = Self { chromium, answers, session: Value::Null };
        let target = page.ask("Target.createTarget", json!({"url": "about:blank"}))["targetId"].take();
        page.session =
            page.ask("Target.attachToTarget", json!({"targetId": target, "flatten": true}))["sessionId"].take();
        page.ask("Page.enable", json!({}));
        page.ask("Runtime.enable", json!({}));
        page.ask("Emulation.setScriptExecutionDisabled", json!({"value": !runs_scripts}));
        page.ask("Page.navigate", json!({"url": format!("file://{}/out/report.html", sh.current_dir().display())}));
        page.wait_for("document.querySelector('main') && document.readyState == 'complete'");
        page
    }

    fn ask(&mut self, method: &str, params: Value) -> Value {
        let mut request = json!({"id": 1, "method": method, "params": params});
        if !self.session.is_null() {
            request["sessionId"] = self.session.clone();
        }
        write!(self.chromium.stdin.as_ref().unwrap(), "{request}\0").unwrap();
        loop {
            let mut bytes = Vec::new();
            self.answers.read_until(0, &mut bytes).unwrap();
            let mut message: Value = serde_json::from_slice(bytes.strip_suffix(&[0]).expect("Chromium ended")).unwrap();
            assert!(message["error"].is_null() && message["method"] != "Runtime.exceptionThrown", "{message}");
            if message["id"] == 1 {
                return message["result"].take();
            }
        }
    }

    fn value(&mut self, expression: &str) -> Value {
        self.ask("Runtime.evaluate", json!({"expression": expression, "returnByValue": true}))["result"]["value"].take()
    }

    fn wait_for(&mut self, condition: &str) {
        let holds = (0..1200).any(|_| {
            std::thread::sleep(std::time::Duration::from_millis(50));
            self.value(condition) == true
        });
        assert!(holds, "gave up waiting until {condition}");
    }

    fn text(&mut self, selector: &str) -> String {
        self.value(&format!("document.querySelector({selector:?}).innerText")).as_str().unwrap().into()
    }

    fn picture(&mut self) -> Value {
        self.value("document.querySelector('canvas').toDataURL()")
    }

    /// Returns how many pixels of the canvas have the colour of a body within its band, and of one outside it.
    fn blue_and_red(&mut self) -> [u64; 2] {
        ["9,105,218,255", "179,38,30,255"].map(|colour| {
            let pixels = "(c => c.getContext('2d').getImageData(0, 0, c.width, c.height).data)(document.querySelector('canvas'))";
            let count = format!("new Uint32Array({pixels}.buffer).filter(x => x == new Uint32Array(Uint8Array.of({colour}).buffer)[0]).length");
            self.value(&count).as_u64().unwrap()
        })
    }

    fn press(&mut self, key: &str) {
        let (code, text) = match key {
            "Tab" => (9, ""),
            "Enter" => (13, "\r"),
            "End" => (35, ""),
            "Home" => (36, ""),
            "ArrowLeft" => (37, ""),
            "ArrowRight" => (39, ""),
            typed => (0, typed),
        };
        for kind in ["keyDown", "keyUp"] {
            self.ask(
                "Input.dispatchKeyEvent",
                json!({"type": kind, "key": key, "windowsVirtualKeyCode": code, "text": text}),
            );
        }
    }

    /// Presses Tab until the element with this name has the focus.
    fn tab_to(&mut self, name: &str) {
        let has_focus = format!("(e => e.ariaLabel ?? e.innerText)(document.activeElement).startsWith({name:?})");
        let found = (0..60).any(|_| {
            self.press("Tab");
            self.value(&has_focus) == true
        });
        assert!(found, "the keyboard cannot reach {name}");
    }

    fn drag(&mut self) {
        let place = self
            .value("(c => (c.scrollIntoView(), c.getBoundingClientRect().toJSON()))(document.querySelector('canvas'))");
        let [x, y] = ["x", "y"].map(|key| place[key].as_f64().unwrap() + 50.0);
        for (kind, right) in
            [("mousePressed", 0.0), ("mouseMoved", 30.0), ("mouseMoved", 60.0), ("mouseReleased", 60.0)]
        {
            self.ask(
                "Input.dispatchMouseEvent",
                json!({"type": kind, "x": x + right, "y": y, "button": "left", "clickCount": 1}),
            );
        }
    }
}

impl Drop for Page {
    fn drop(&mut self) {
        // Chromium ends when its pipe is closed.
        drop(self.chromium.stdin.take());
        let _ = self.chromium.wait();
    }
}

const MARKUP: &str = "</metadata></script><b id=x>&amp;";

/// Three bodies go round for four seconds. If it `falls`, the last drops ever faster from t = 2 on, and ends as NaN.
fn scene(columns: &str, falls: bool) -> String {
    let row = |step: u32, (number, name): (u32, &str)| {
        let (t, turn) = (f64::from(step) / 10.0, f64::from(step + 20 * number) / 10.0);
        let drop = match step {
            40 if falls && number == 2 => f64::NAN,
            20.. if falls && number == 2 => 4f64.powi(step as i32 - 20),
            _ => 0.0,
        };
        format!("{t},{name},{},{},{turn}\n", turn.cos(), turn.sin() - drop)
    };
    let rows = (0..=40).flat_map(|step| (0..).zip(["ball", "crate", MARKUP]).map(move |body| row(step, body)));
    format!("t,body,{columns}\n{}", rows.collect::<String>())
}

#[test]
#[ignore = "needs Chromium"]
fn a_drift_is_replayed_by_keyboard_and_mouse_and_the_page_needs_no_script() {
    let scratch = scratch();
    let sh = &scratch.sh;
    let driftlab = program(sh, "driftlab");
    for columns in ["x,y,z", "x,y,angle"] {
        sh.write_file("a.csv", scene(columns, false)).unwrap();
        sh.write_file("b.csv", scene(columns, true)).unwrap();
        expect(3, cmd!(sh, "{driftlab} diff a.csv b.csv --over t --by body --out out"));
        let mut page = Page::open(sh, true);
        assert_eq!(page.text("output"), "t = 2");
        assert_eq!(page.text("[role=status]"), format!("Outside their band: body={MARKUP}"));
        assert_eq!(
            page.value("[document.querySelectorAll('#x').length, performance.getEntriesByType('resource').length]"),
            json!([0, 0])
        );
        // Each dot has about 100 pixels, so two that lay on each other would show as one.
        let [blue, red] = page.blue_and_red();
        assert!(blue > 110 && red > 40, "{blue} {red}");

        page.tab_to("Time");
        page.press("ArrowLeft");
        assert_eq!([page.text("output"), page.text("[role=status]")], ["t = 1.9", "Every body is within its band."]);
        assert_eq!(page.blue_and_red()[1], 0);
        page.press("End");
        assert_has(&page.text("[role=status]"), &["(not a number)"]);
        page.tab_to("First difference");
        page.press("Enter");
        page.tab_to("Step forward");
        page.press("Enter");
        assert_eq!(page.text("output"), "t = 2.1");

        page.tab_to("Replay");
        let before = page.picture();
        page.press("ArrowRight");
        let turned = page.picture();
        page.drag();
        assert!(before != turned && turned != page.picture());
        page.press(" ");
        page.wait_for("document.querySelector('output').innerText == 't = 4'");
    }
    let mut page = Page::open(sh, false);
    assert_eq!(page.value("document.querySelector('canvas, button')"), Value::Null);
    assert_has(
        &page.text("main"),
        &["first differs at t = 2", "the first difference is at t = 2", "first divergence at t = 2"],
    );
    assert!(!page.text("main").contains("keep"));
}
