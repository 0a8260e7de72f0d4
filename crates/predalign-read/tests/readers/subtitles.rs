//! SubRip and WebVTT.

use super::*;

#[test]
fn subtitles_give_running_text() {
    let subrip = "1\r\n00:00:01,000 --> 00:00:03,000\r\n{\\an8}<i>The flood\r\ndestroyed</i>\r\n\r\n2\r\n00:00:03,100 --> 00:00:04,000\r\n\r\n\
                  3\r\n00:00:04,000 --> 00:00:05,000\r\n50\r\nhouses.\r\n\r\n4\r\n00:00:05,000 --> 00:00:06,000\r\n- Was 3 < 4?\r\n";
    let rolling = "WEBVTT\nKind: captions\n\nSTYLE\n::cue { color: red }\n\nintro\n00:01.000 --> 00:03.000 align:start\n \n\
                   The<00:01.500><c> flood</c> destroyed\n\nNOTE a remark\n\n00:03.000 --> 00:03.010\nThe flood destroyed\n \n\n\
                   00:03.010 --> 00:05.000\nThe flood destroyed\n50 houses.\n\n00:09.000 --> 00:10.000\nWas 3 &lt; 4?";
    for (name, content) in [("a.srt", subrip), ("a.txt", subrip), ("a.vtt", rolling), ("standard input", rolling)] {
        assert_eq!(text_of(name, content).unwrap(), "The flood destroyed 50 houses.\n\nWas 3 < 4?", "{name}");
    }
    assert!(message(text_of("a.srt", "1\n00:00:01,000 --> soon\nHello\n")).starts_with("a.srt:2: has timings"));
}

#[test]
fn each_turn_starts_with_its_speaker() {
    let cues = |lines: [&str; 3]| {
        let cue = |(at, line): (usize, &&str)| format!("00:0{at}.000 --> 00:0{}.000\n{line}\n\n", at + 1);
        format!("WEBVTT\n\n{}", String::from_iter(lines.iter().enumerate().map(cue)))
    };
    let tagged = ["<v Kim Lee>I will send</v>", "<v.loud Kim Lee>the budget.</v> <v Bo>Yes.", "<v Kim Lee>Yes."];
    let typed = ["Kim Lee: I will send", "Kim Lee: the budget.\n- Bo: Yes.", "Kim Lee: Yes."];
    for lines in [tagged, typed] {
        assert_eq!(
            text_of("a.vtt", cues(lines)).unwrap(),
            "Kim Lee: I will send the budget.\n\nBo: Yes.\n\nKim Lee: Yes."
        );
    }
}
