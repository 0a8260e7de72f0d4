//! Which models a folder was made with, and whether a run may go on in it.

use std::collections::BTreeSet;

use predalign::Options;
use predalign_io::Result;

/// The fingerprint of release 1's built-in models. Its manifests do not say which of their models were built in.
const RELEASE_1: &str = "6281ee3dd7c8ed5476f9acb4ce3772e40c27ccfa";
/// A fingerprint is one checksum of this many digits for each model file.
const CHECKSUM_DIGITS: usize = 8;

/// The checksums of the user's own model files. Unlike a fingerprint, they stay the same when the built-in files change.
pub(super) type OwnModels = BTreeSet<String>;

fn checksums(fingerprint: &str) -> OwnModels {
    fingerprint.as_bytes().chunks(CHECKSUM_DIGITS).map(|digits| String::from_utf8_lossy(digits).into()).collect()
}

/// The files in a fingerprint that release 1 did not ship.
pub(super) fn not_from_release_1(fingerprint: &str) -> OwnModels {
    &checksums(fingerprint) - &checksums(RELEASE_1)
}

/// The files in a fingerprint that neither this release, whose own fingerprint is `built_in`, nor release 1 ships.
pub(super) fn not_built_in(fingerprint: &str, built_in: &str) -> OwnModels {
    &not_from_release_1(fingerprint) - &checksums(built_in)
}

pub(super) fn own_models(options: &Options) -> Result<OwnModels> {
    Ok(not_built_in(&options.model_fingerprint()?, &Options::default().model_fingerprint()?))
}
