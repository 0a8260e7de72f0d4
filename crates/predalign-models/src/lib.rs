//! The weights and lexical tables that predalign embeds. `NOTICE.md` gives their sources and licences.

/// Tables are read in place, so their bytes must be aligned.
#[repr(C, align(64))]
struct Aligned<T: ?Sized>(T);

macro_rules! files {
    ($($variant:ident = $name:literal,)*) => {
        /// The model files. A model folder may hold any of them, in place of the built-in one.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[non_exhaustive]
        pub enum File {
            $($variant,)*
        }

        impl File {
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            pub const fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)*
                }
            }

            /// It is never inlined, so that no other crate's code holds a copy of the bytes.
            #[inline(never)]
            pub fn built_in(self) -> &'static [u8] {
                match self {
                    $(Self::$variant => {
                        static BYTES: &Aligned<[u8]> = &Aligned(*include_bytes!(concat!("../data/", $name)));
                        &BYTES.0
                    })*
                }
            }
        }
    };
}

files! {
    Embeddings = "embeddings.safetensors",
    Analyser = "analyser.safetensors",
    Lexicon = "lexicon.safetensors",
    Counts = "counts.safetensors",
    Linker = "linker.safetensors",
    Reader = "reader.safetensors",
    Heads = "heads.safetensors",
    Judge = "judge.safetensors",
    Claims = "claims.safetensors",
    Phrases = "phrases.safetensors",
    Implicit = "implicit.safetensors",
    Coreference = "coreference.safetensors",
    Events = "events.safetensors",
    Edits = "edits.safetensors",
    Figures = "figures.safetensors",
    Omissions = "omissions.safetensors",
}
