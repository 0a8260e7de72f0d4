"""The judge: trees over the features that the Rust code measures."""
