use predalign_nn::{StoreWriter, Workers};
use serde::Deserialize;

use super::Reader;
use crate::models::ModelFolder;

fn built_in() -> Reader {
    Reader::load(&ModelFolder::default(), Workers::ONE).unwrap()
}

#[derive(Deserialize)]
struct Sample {
    texts: [String; 2],
    pieces: [usize; 2],
    entailment: f32,
    contradiction: f32,
}

/// The recorded side is the published checkpoint with our top layers, in floats and with its own tokeniser.
#[test]
fn the_outputs_are_pytorchs() {
    let samples: Vec<Sample> = serde_json::from_str(include_str!("../../tests/fixtures/reader.json")).unwrap();
    let (reader, mut gaps) = (built_in(), Vec::new());
    for sample in samples {
        let texts = sample.texts.each_ref().map(String::as_str);
        // Ours lacks the rarest pieces, and spells a few words with more.
        for (text, theirs) in texts.into_iter().zip(sample.pieces) {
            assert!((theirs..=theirs + theirs / 3).contains(&reader.pieces(text).len()), "{text}");
        }
        let found = reader.infer(&[texts], Workers::ONE).unwrap()[0];
        gaps.extend([found.entailment - sample.entailment, found.contradiction - sample.contradiction].map(f32::abs));
    }
    let (mean, most) = (gaps.iter().sum::<f32>() / gaps.len() as f32, gaps.iter().copied().fold(0.0, f32::max));
    assert!(mean < 0.02 && most < 0.15, "{gaps:?}");
}

#[test]
fn a_result_does_not_depend_on_its_batch() {
    let (reader, long) = (built_in(), "The mill is old. ".repeat(70));
    let pairs = [["The shop shuts at six.", "It closes at noon."], ["", ""], [&long, "A mill stands."]];
    for (pair, together) in pairs.iter().zip(reader.infer(&pairs, Workers::ONE).unwrap()) {
        let alone = reader.infer(&[*pair], Workers::ONE).unwrap()[0];
        assert_eq!((alone.entailment, alone.contradiction), (together.entailment, together.contradiction));
    }
}

/// A tiny reader in int8, with its heads and its tables of offsets in its own file. Its weights are all zero.
fn with_own_heads(verdict_bias: [f32; 4]) -> Vec<u8> {
    const WIDTH: usize = 64;
    let mut file = StoreWriter::default();
    let mut rows = |name: &str, [count, width]: [usize; 2]| {
        file.array(&format!("{name}.values"), &vec![0i8; count * width]);
        for part in ["scale", "sum", "bias", "weight"] {
            file.array(&format!("{name}.{part}"), &vec![0f32; count]);
        }
    };
    for layer in 0..4 {
        let name = |part: &str| format!("encoder.layers.{layer}.{part}");
        rows(&name("qkv"), [3 * WIDTH, WIDTH]);
        ["merge", "expand", "reduce", "attention_norm", "output_norm"]
            .into_iter()
            .for_each(|part| rows(&name(part), [WIDTH, WIDTH]));
        ["offset_keys", "offset_queries"].into_iter().for_each(|part| rows(&name(part), [31, WIDTH]));
    }
    for (name, count) in [("encoder.words", 3), ("encoder.norm", WIDTH), ("pool", WIDTH), ("verdict", 4), ("mark", 3)] {
        rows(name, [count, WIDTH]);
    }
    rows("link_hidden", [WIDTH, 3 * WIDTH]);
    rows("link", [1, WIDTH]);
    file.lists("pieces", ["[CLS]", "[SEP]", "[UNK]"]);
    file.array("scores", &[0f32; 3]);
    file.array("link_cosine", &[1f32]);
    file.array("verdict.bias", &verdict_bias);
    file.finish("test", serde_json::json!({"layers": 4, "attention_heads": 1})).unwrap()
}

#[test]
fn a_reader_with_heads_in_its_own_file_is_read_by_those() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("reader.safetensors"), with_own_heads([4.0, 1.0, 1.0, 2.0].map(f32::ln)))
        .unwrap();
    let reader = Reader::load(&ModelFolder::new(Some(folder.path())).unwrap(), Workers::ONE).unwrap();
    let found = reader.infer(&[["It rained.", "It was wet."]], Workers::ONE).unwrap()[0];
    assert!((found.entailment - 0.5).abs() < 1e-5 && (found.contradiction - 0.25).abs() < 1e-5, "{found:?}");
}
