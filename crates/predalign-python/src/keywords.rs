//! Keyword arguments, as typed values and as the library's options.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::str::FromStr;

use predalign::{ComparedAs, Effort, Options, OptionsBuilder};
use predalign_cli::embed;
use predalign_read::Limits;
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyDict, PyList, PyTuple};

use crate::errors::{OptionError, raise};

/// The keyword arguments of a call. One that is absent, `None` or `False` takes the command's default.
#[derive(FromPyObject)]
pub struct Keywords<'py>(Bound<'py, PyDict>);

fn invalid(name: &str, value: impl Display, cause: impl Display) -> PyErr {
    OptionError::new_err(format!("{name} cannot be {value}: {cause}"))
}

/// A value is read from its `str`, so that the numbers of NumPy and the strings of a settings file serve too.
fn parse<T: FromStr<Err: Display>>(name: &str, text: &str) -> PyResult<T> {
    text.parse().map_err(|error| invalid(name, text, error))
}

impl<'py> Keywords<'py> {
    fn given(&self, name: &str) -> PyResult<Option<Bound<'py, PyAny>>> {
        let is_false = |value: &Bound<'_, PyAny>| value.cast::<PyBool>().is_ok_and(|value| !value.is_true());
        Ok(self.0.get_item(name)?.filter(|value| !value.is_none() && !is_false(value)))
    }

    pub fn is_on(&self, name: &str) -> PyResult<bool> {
        let extract =
            |value: Bound<'_, PyAny>| value.extract().map_err(|_| invalid(name, &value, "expected True or False"));
        self.given(name)?.map_or(Ok(false), extract)
    }

    pub fn path(&self, name: &str) -> PyResult<Option<PathBuf>> {
        let extract = |value: Bound<'_, PyAny>| value.extract().map_err(|_| invalid(name, &value, "expected a path"));
        self.given(name)?.map(extract).transpose()
    }

    pub fn value<T: FromStr<Err: Display>>(&self, name: &str) -> PyResult<Option<T>> {
        self.given(name)?.map(|value| parse(name, &value.to_string())).transpose()
    }

    pub fn within<T>(&self, name: &str, range: RangeInclusive<T>) -> PyResult<Option<T>>
    where
        T: FromStr<Err: Display> + PartialOrd + Display,
    {
        match self.value(name)? {
            Some(value) if !range.contains(&value) => {
                Err(invalid(name, value, format!("expected a number from {} to {}", range.start(), range.end())))
            }
            value => Ok(value),
        }
    }

    pub fn choice<T: Copy>(&self, name: &str, choices: &[(&str, T)]) -> PyResult<Option<T>> {
        let choose = |given: String| {
            let names = || choices.iter().map(|(name, _)| *name).collect::<Vec<_>>().join(", ");
            let found = choices.iter().find(|(name, _)| *name == given).map(|(_, choice)| *choice);
            found.ok_or_else(|| invalid(name, &given, format!("expected one of {}", names())))
        };
        self.value(name)?.map(choose).transpose()
    }

    /// The items of a list or tuple. Any other value is a list of one.
    fn items(&self, name: &str) -> PyResult<Vec<String>> {
        match self.given(name)? {
            Some(list) if list.is_instance_of::<PyList>() || list.is_instance_of::<PyTuple>() => {
                list.try_iter()?.map(|item| Ok(item?.to_string())).collect()
            }
            other => Ok(other.iter().map(ToString::to_string).collect()),
        }
    }

    fn weights(&self) -> PyResult<Option<[f32; 4]>> {
        let read = |_| {
            let text = self.items("weights")?.join(",");
            let numbers =
                text.split(',').map(|number| parse("weights", number.trim())).collect::<PyResult<Vec<_>>>()?;
            numbers.try_into().map_err(|_| invalid("weights", &text, "expected four numbers"))
        };
        self.given("weights")?.map(read).transpose()
    }

    /// The size limits, with those of `default` where none is given.
    pub fn limits(&self, default: Limits) -> PyResult<Limits> {
        let bytes = |name| PyResult::Ok(self.within(name, 1e-6..=1e6)?.map(|size: f64| (size * 1e6) as usize));
        Ok(Limits {
            document_bytes: bytes("max_document_mb")?.unwrap_or(default.document_bytes),
            record_bytes: bytes("max_record_mb")?.unwrap_or(default.record_bytes),
            depth: self.within("max_depth", 1..=2000)?.unwrap_or(default.depth),
        })
    }

    /// A builder with the threads and the models.
    pub fn running(&self) -> PyResult<OptionsBuilder> {
        let threads = self.within("threads", 1..=1024)?.unwrap_or(0);
        let builder = Options::builder().threads(threads).cache_words(embed::CACHE_WORDS);
        Ok(self.path("model")?.into_iter().fold(builder, OptionsBuilder::model))
    }

    /// A builder that also has what `Aligner` and `mine` both take. `method` is the keyword for the way of aligning.
    pub fn aligning(&self, method: &str) -> PyResult<OptionsBuilder> {
        let parameters = self.path("parameters")?.as_deref().map(embed::read_parameters).transpose().map_err(raise)?;
        Ok(self
            .running()?
            .method(self.value(method)?.unwrap_or_default())
            .effort(self.value::<Effort>("effort")?)
            .compared_as(self.value::<ComparedAs>("compared_as")?)
            .fragment_method(self.value("fragment_method")?.unwrap_or_default())
            .threshold(self.value::<f32>("threshold")?)
            .min_score(self.value::<f32>("min_score")?)
            .one_to_one(self.is_on("one_to_one")?)
            .preset(self.value::<String>("preset")?.as_deref())
            .parameters(parameters)
            .weights(self.weights()?)
            .boilerplate(self.items("boilerplate")?))
    }
}
