//! A corpus, streamed: records, Parquet, web archives, Gigaword's SGML, and folders of any of those or of documents.

mod corpus;
mod names;
mod parquet;
mod reader;
mod response;
mod sgml;
mod warc;

pub use self::corpus::Corpus;
pub(crate) use self::names::telling_name;
pub(crate) use self::parquet::ParquetRows;
pub(crate) use self::reader::PIPED_COPY;
pub use self::reader::{Article, Reader, Skipped};
pub use self::sgml::Gigaword;
