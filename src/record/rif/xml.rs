//! The XML of a database, as far as it matters: elements, their attributes and their text.

use alloc::{borrow::Cow, string::ToString, vec::Vec};

use quick_xml::{Reader, escape, events::Event};

use crate::record::{ReadErrorKind, error::Fault};

pub(super) enum Token<'a> {
    Start(Element<'a>),
    End(&'a str),
    /// As written. References come on their own, and are not resolved.
    Text(&'a str),
    Reference(&'a str),
}

pub(super) struct Element<'a> {
    pub(super) name: &'a str,
    attributes: Vec<(&'a str, Cow<'a, str>)>,
}

impl Element<'_> {
    /// The value of an attribute, which is empty if there is none.
    pub(super) fn get(&self, name: &str) -> &str {
        let found = self.attributes.iter().find(|(key, _)| *key == name);
        found.map_or("", |(_, value)| value.trim())
    }
}

/// Reads on from anywhere between two tags.
pub(super) struct Tokens<'a> {
    text: &'a str,
    reader: Reader<&'a [u8]>,
    /// The name in the last start tag.
    started: &'a str,
}

impl<'a> Tokens<'a> {
    pub(super) fn new(text: &'a str) -> Self {
        // The reader would skip it without counting it.
        let text = text.trim_start_matches('\u{feff}');
        let mut reader = Reader::from_str(text);
        let config = reader.config_mut();
        config.check_end_names = false;
        config.allow_unmatched_ends = true;
        config.allow_dangling_amp = true;
        config.expand_empty_elements = true;
        Self {
            text,
            reader,
            started: "",
        }
    }

    pub(super) fn rest(&self) -> &'a str {
        self.from(self.reader.buffer_position())
    }

    pub(super) fn take(&mut self) -> Result<Option<Token<'a>>, Fault<'a>> {
        loop {
            let start = self.rest();
            let event = (self.reader.read_event())
                .map_err(|error| faulty(self.from(self.reader.error_position()), &error))?;
            let written = &start[..start.len() - self.rest().len()];
            return Ok(Some(match event {
                Event::Start(tag) => {
                    let element = element(written, tag.name().as_ref().len())?;
                    self.started = element.name;
                    Token::Start(element)
                }
                // The end of an empty element takes no text.
                Event::End(_) if written.is_empty() => Token::End(self.started),
                Event::End(_) => Token::End(written.trim_matches(['<', '/', '>']).trim()),
                Event::Text(_) => Token::Text(written),
                Event::CData(data) => Token::Text(&written["<![CDATA[".len()..][..data.len()]),
                Event::GeneralRef(_) => Token::Reference(written),
                Event::Eof => return Ok(None),
                _ => continue,
            }));
        }
    }

    fn from(&self, position: u64) -> &'a str {
        &self.text[self.text.floor_char_boundary(position as usize)..]
    }
}

/// Of a whole start tag, whose name is so long.
fn element(tag: &str, name_len: usize) -> Result<Element<'_>, Fault<'_>> {
    let inner = tag.trim_start_matches('<').trim_end_matches(['>', '/']);
    let name = inner.get(..name_len).unwrap_or(inner);
    let mut parsed = quick_xml::events::attributes::Attributes::new(inner, name.len());
    let text = |bytes| str::from_utf8(bytes).unwrap_or("");
    // The check for names that stand twice takes quadratic time.
    let attributes = parsed.with_checks(false).map(|attribute| {
        let attribute = attribute.map_err(|error| faulty(tag, &error))?;
        let value = match attribute.value {
            Cow::Borrowed(value) => resolve(text(value)),
            Cow::Owned(_) => Cow::Borrowed(""),
        };
        Ok((text(attribute.key.0), value))
    });
    let attributes = attributes.collect::<Result<_, _>>()?;
    Ok(Element { name, attributes })
}

/// A text with a stray `&` or an unknown entity stays as it is.
pub(super) fn resolve(text: &str) -> Cow<'_, str> {
    escape::unescape(text).unwrap_or(Cow::Borrowed(text))
}

fn faulty<'a>(at: &'a str, error: &dyn core::error::Error) -> Fault<'a> {
    Fault::new(
        at,
        ReadErrorKind::Xml(error.to_string().chars().take(120).collect()),
    )
}
