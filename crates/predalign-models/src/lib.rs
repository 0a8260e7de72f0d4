//! The weights and lexical tables that predalign embeds. `NOTICE.md` gives their sources and licences.

/// Tables are read in place, so their bytes must be aligned.
#[repr(C, align(64))]
struct Aligned<T: ?Sized>(T);

macro_rules! files {
    ($($name:literal),*) => {
        [$(($name, {
            static BYTES: &Aligned<[u8]> = &Aligned(*include_bytes!(concat!("../data/", $name)));
            &BYTES.0
        })),*]
    };
}

/// Each model file's name and bytes.
pub static FILES: [(&str, &[u8]); 5] = files![
    "embeddings.safetensors",
    "analyser.safetensors",
    "lexicon.safetensors",
    "counts.safetensors",
    "linker.safetensors"
];
