//! `listen`. Every request goes to the port that the test's own listener picked.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{Ipv4Addr, Ipv6Addr, TcpListener, TcpStream};
use std::process::{Child, ChildStderr, ChildStdout, Stdio};
use std::time::Duration;

use serde_json::{Value, json};

use crate::support::{Workspace, assert_verdict, has};

const OWN: &str = "Host: localhost\r\nOrigin: chrome-extension://abc\r\n";

/// Listens in the folder `here`, and ends with the test.
struct Listening {
    workspace: Workspace,
    child: Child,
    port: u16,
    lines: BufReader<ChildStdout>,
    _messages: BufReader<ChildStderr>,
}

impl Drop for Listening {
    fn drop(&mut self) {
        let _ = (self.child.kill(), self.child.wait());
    }
}

impl Listening {
    fn start() -> Self {
        let workspace = Workspace::new();
        std::fs::create_dir(workspace.path("here")).unwrap();
        let mut command = workspace.command(["listen", "--port", "0", "--json"]);
        command.current_dir(workspace.path("here")).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = command.spawn().unwrap();
        let (mut messages, mut line) =
            (BufReader::new(child.stderr.take().unwrap()), String::new());
        messages.read_line(&mut line).unwrap();
        let port = line.split([':', ';']).nth(1).unwrap().parse().unwrap();
        let lines = BufReader::new(child.stdout.take().unwrap());
        Self { workspace, child, port, lines, _messages: messages }
    }

    fn connect(&self) -> TcpStream {
        TcpStream::connect((Ipv4Addr::LOCALHOST, self.port)).unwrap()
    }

    fn post(&self, headers: &str, body: &str) -> u16 {
        status(self.connect(), request(headers, body).as_bytes())
    }

    /// Sends `problem` as the extension does, and returns the line that it causes.
    fn send(&mut self, problem: &Value) -> Value {
        assert_eq!(self.post(OWN, &problem.to_string()), 200);
        let mut line = String::new();
        self.lines.read_line(&mut line).unwrap();
        serde_json::from_str(&line).unwrap()
    }
}

fn request(headers: &str, body: &str) -> String {
    format!("POST / HTTP/1.1\r\n{headers}Content-Length: {}\r\n\r\n{body}", body.len())
}

/// The status of the response to `bytes`. The connection stays open meanwhile.
fn status(mut stream: TcpStream, bytes: &[u8]) -> u16 {
    stream.set_read_timeout(Some(Duration::from_secs(120))).unwrap();
    stream.write_all(bytes).unwrap();
    let mut start = [0; 12];
    stream.read_exact(&mut start).unwrap();
    str::from_utf8(&start[9..]).unwrap().parse().unwrap()
}

fn problem(name: &str) -> Value {
    json!({
        "name": name, "group": "Baekjoon Online Judge", "url": "https://www.acmicpc.net/problem/1",
        "interactive": false, "memoryLimit": 128, "timeLimit": 1500,
        "tests": [{"input": "2\n", "output": "4\n"}, {"input": "5\n", "output": ""}],
        "testType": "single", "input": {"type": "stdin"}, "output": {"type": "stdout"},
        "languages": {"java": {"mainClass": "Main", "taskClass": "A"}}, "batch": {"id": "b", "size": 1},
    })
}

#[test]
fn a_problem_becomes_a_folder_that_judges_as_its_site_does() {
    let Some(mut listening) = has(&["python"]).then(Listening::start) else { return };
    let line = listening.send(&problem("A. Double"));
    let promised = json!({
        "problem": "a-double", "name": "A. Double", "written": true, "samples": 2, "judge": "boj",
        "folder": listening.workspace.path("here/a-double").canonicalize().unwrap(),
        "time_limit_ms": 1500, "memory_limit_kib": 128 * 1024, "warnings": [],
    });
    for (field, value) in promised.as_object().unwrap() {
        assert_eq!(&line[field], value, "{field}");
    }
    let mut with_files = problem("Files");
    with_files["input"] = json!({"type": "file", "fileName": "d.in"});
    with_files["output"] = json!({"type": "file", "fileName": "d.out"});
    listening.send(&with_files);

    let workspace = &listening.workspace;
    let files = Vec::from_iter(workspace.files("here/a-double").into_keys());
    assert_eq!(files, ["problem.toml", "samples/1.ans", "samples/1.in", "samples/2.in"]);
    workspace.write("here/a-double/mine.py", "print(2 * int(input()))");
    let report = workspace.check(&["here/a-double/mine.py"]);
    assert_verdict(&report, "AC", "");
    assert_eq!((&report["judge"], &report["time_limit_ms"]), (&json!("boj"), &json!(6500)));
    assert_eq!(report["memory_limit_kib"], (2 * 128 + 32) * 1024);
    let source = "print(2 * int(open('d.in').read()), file=open('d.out', 'w'), flush=True)";
    workspace.write("here/files/mine.py", source);
    let report = workspace.check(&["here/files/mine.py"]);
    assert_verdict(&report, "AC", "");
    assert_eq!(report["outputs"][0]["output"], "10\n");
}

#[test]
fn any_name_stays_inside_and_nothing_is_overwritten() {
    let mut listening = Listening::start();
    let workspace = &listening.workspace;
    std::fs::create_dir(workspace.path("outside")).unwrap();
    std::os::unix::fs::symlink("../outside", workspace.path("here/link")).unwrap();
    std::fs::create_dir(workspace.path("here/empty")).unwrap();
    workspace.write("here/file", "mine");
    let (long, absolute) = ("가".repeat(5000), workspace.path("outside/x"));
    let short = "가".repeat(50);
    for (name, folder) in [
        ("../outside/x", "outside-x"),
        ("", "untitled"),
        ("..", "problem"),
        ("-rf \u{1b}[2J\n\"\0", "rf-2j"),
        ("돌 게임 3", "돌-게임-3"),
        ("Б. Две лягушки", "б-две-лягушки"),
        (&long, &short),
        ("Link", "link-2"),
        ("Empty", "empty-2"),
        ("File", "file-2"),
    ] {
        assert_eq!(listening.send(&problem(name))["problem"], folder);
        hardcase_model::load_folder(&listening.workspace.path("here").join(folder), &[]).unwrap();
    }
    listening.send(&problem(absolute.to_str().unwrap()));
    assert!(listening.workspace.files(".").keys().all(|path| path.starts_with("here/")));

    listening.workspace.write("here/file-2/samples/1.ans", "edited");
    let before = listening.workspace.files(".");
    let again = listening.send(&problem("File"));
    assert_eq!((&again["problem"], &again["written"]), (&json!("file-2"), &json!(false)));
    assert_eq!(listening.workspace.files("."), before);
    let mut namesake = problem("File");
    namesake["url"] = json!("https://www.acmicpc.net/problem/2");
    assert_eq!(listening.send(&namesake)["problem"], "file-3");
}

#[test]
fn only_the_extension_is_heard_and_no_request_holds_up_another() {
    let mut listening = Listening::start();
    // More than are kept open at once.
    let stalled = Vec::from_iter((0..70).map(|_| listening.connect()));
    stalled.last().unwrap().write_all(b"POST / HTTP/1.1\r\nContent-Length: 9\r\n\r\n{").unwrap();
    let body = problem("A").to_string();
    for headers in [
        "Host: localhost\r\nOrigin: https://example.com\r\n",
        "Host: localhost\r\nOrigin: http://localhost:8000\r\n",
        "Host: localhost\r\nOrigin: null\r\n",
        "Host: localhost.example.com\r\n",
    ] {
        assert_eq!(listening.post(headers, &body), 403, "{headers}");
    }
    let chunked = |body: &str| {
        let head = "POST / HTTP/1.1\r\nHost: localhost\r\nTransfer-Encoding: chunked\r\n\r\n";
        format!("{head}{:x}\r\n{body}", body.len())
    };
    for (bytes, expected) in [
        (request(OWN, "{}"), 400),
        (request(OWN, &body[..50]), 400),
        ("\u{1}\u{2} nonsense\r\n\r\n".to_owned(), 400),
        (format!("POST / HTTP/1.1\r\nX: {}", "x".repeat(200_000)), 400),
        ("GET / HTTP/1.1\r\nHost: localhost\r\n\r\n".to_owned(), 405),
        // Neither is ever finished.
        ("POST / HTTP/1.1\r\nContent-Length: 99999999999\r\n\r\n".to_owned(), 413),
        (chunked(&" ".repeat((16 << 20) + 1)), 413),
    ] {
        assert_eq!(status(listening.connect(), bytes.as_bytes()), expected, "{bytes:.60}");
    }
    assert!(listening.workspace.files(".").is_empty());

    assert_eq!(listening.send(&problem("A"))["written"], true);
    for headers in ["Host: 127.0.0.1:1\r\n", "Host: [::1]:1\r\nOrigin: moz-extension://a\r\n"] {
        assert_eq!(listening.post(headers, &body), 200, "{headers}");
    }
    assert_eq!(status(listening.connect(), (chunked(&body) + "\r\n0\r\n\r\n").as_bytes()), 200);
    if TcpListener::bind((Ipv6Addr::LOCALHOST, 0)).is_ok() {
        let stream = TcpStream::connect((Ipv6Addr::LOCALHOST, listening.port)).unwrap();
        assert_eq!(status(stream, request(OWN, &body).as_bytes()), 200);
    }
    let second = listening.workspace.run(["listen", "--port", &listening.port.to_string()]);
    second.exits(2).says("another program is listening there");
}

#[test]
fn what_cannot_be_done_is_said_and_gives_no_verdict() {
    let mut listening = Listening::start();
    for (name, key, value, said) in [
        ("talk", "interactive", json!(true), "no interactor"),
        ("regex", "input", json!({"type": "regex", "pattern": "a.*[.]txt"}), "`a.*[.]txt`"),
        ("path", "output", json!({"type": "file", "fileName": "../x"}), "cannot be called"),
        ("time", "timeLimit", json!(null), "no usable time limit"),
        ("memory", "memoryLimit", json!(-1), "no usable memory limit"),
    ] {
        let mut sent = problem(name);
        sent[key] = value;
        let warnings = listening.send(&sent)["warnings"].to_string();
        assert!(warnings.contains(said), "{warnings}");
        let loaded = hardcase_model::load_folder(&listening.workspace.path("here").join(name), &[]);
        assert_eq!(loaded.is_ok(), name != "talk");
    }
    listening.workspace.write("here/talk/mine.py", "print(4)");
    listening.workspace.run(["check", "here/talk/mine.py"]).exits(2).says("needs its interactor");
}
