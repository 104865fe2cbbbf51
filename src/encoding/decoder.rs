//! Decoding a file that may come in parts, and may name its own encoding.

use alloc::{string::String, vec::Vec};
use core::mem;

use encoding_rs::UTF_8;

use super::Encoding;
use crate::record::headers;

/// A `(` this close to the end of a part may begin a header, and is held back for the next part.
const HEADER_LEN: usize = 4096;
/// What follows "the bytes are not" if they fit both their label and UTF-8.
const AMBIGUOUS: &str = "clearly in the encoding that the file names";

pub(crate) struct Decoder {
    decoder: encoding_rs::Decoder,
    /// Whether SGF's `CA` counts: no byte order mark and no caller has decided.
    follows_labels: bool,
    /// An encoding that the file names, while all bytes since have been ASCII.
    label: Option<&'static encoding_rs::Encoding>,
    /// Whether a game has begun. Text above the first game is in that game's encoding.
    has_header: bool,
    /// The end of the last part, which may be the start of a header.
    held_back: Vec<u8>,
}

#[derive(Default)]
pub(crate) struct Decoded {
    pub(crate) text: String,
    /// The offset in the text of the first bytes that did not fit, and the encoding's name.
    pub(crate) error: Option<(usize, &'static str)>,
}

impl Decoder {
    /// For a file that begins with these bytes.
    pub(crate) fn new(start: &[u8], asked: Option<Encoding>) -> Self {
        let marked = encoding_rs::Encoding::for_bom(start).map(|(marked, _)| marked);
        let fixed = marked.or(asked.map(|asked| asked.0));
        let start = start.trim_ascii_start();
        let is_other_format = [&b"["[..], b"<?xml", b"Piskvorky"].map(|it| start.starts_with(it));
        Self {
            decoder: fixed.unwrap_or(UTF_8).new_decoder(),
            follows_labels: fixed.is_none() && !is_other_format.contains(&true),
            label: xml_label(start)
                .and_then(legacy_encoding)
                .filter(|_| fixed.is_none()),
            has_header: false,
            held_back: Vec::new(),
        }
    }

    /// Nothing may follow the last part.
    pub(crate) fn decode(&mut self, part: &[u8], is_last: bool) -> Decoded {
        let mut decoded = Decoded::default();
        if !self.follows_labels {
            self.decode_piece(part, is_last, &mut decoded);
            return decoded;
        }
        let mut bytes = [&mem::take(&mut self.held_back), part].concat();
        let mut tail = bytes
            .iter()
            .rev()
            .take(if is_last { 0 } else { HEADER_LEN });
        if let Some(from_end) = tail.position(|&byte| byte == b'(') {
            self.held_back = bytes.split_off(bytes.len() - 1 - from_end);
        }
        let mut start = 0;
        for (offset, label) in headers(&bytes) {
            if mem::replace(&mut self.has_header, true) {
                self.decode_piece(&bytes[start..offset], true, &mut decoded);
                (start, self.decoder) = (offset, UTF_8.new_decoder());
            }
            self.label = label.and_then(legacy_encoding);
        }
        self.decode_piece(&bytes[start..], is_last, &mut decoded);
        decoded
    }

    fn decode_piece(&mut self, bytes: &[u8], is_last: bool, decoded: &mut Decoded) {
        let start = decoded.text.len();
        let non_ascii = bytes
            .iter()
            .position(|&byte| !byte.is_ascii() || byte == 0x1b);
        if let Some(non_ascii) = non_ascii
            && let Some(label) = self.label.take()
        {
            // Some programs write UTF-8 under any label. Other text is hardly ever valid UTF-8,
            // except a few characters of two bytes each.
            let is_utf_8 = str::from_utf8(bytes).map_or_else(
                |it| !is_last && it.error_len().is_none(),
                |_| !bytes.is_ascii(),
            );
            if !is_utf_8 || !(label.is_single_byte() || bytes.iter().any(|&byte| byte >= 0xe0)) {
                self.decoder = label.new_decoder_without_bom_handling();
                decoded.error = decoded
                    .error
                    .or(is_utf_8.then_some((start + non_ascii, AMBIGUOUS)));
            }
        }
        let room = self.decoder.max_utf8_buffer_length(bytes.len());
        let text = &mut decoded.text;
        text.reserve(room.unwrap_or(0));
        let (_, _, is_malformed) = self.decoder.decode_to_string(bytes, text, is_last);
        if is_malformed && decoded.error.is_none() {
            let offset = text[start..].find(char::REPLACEMENT_CHARACTER).unwrap_or(0);
            decoded.error = Some((start + offset, self.decoder.encoding().name()));
        }
    }
}

/// The encoding of a label, unless it is UTF-8 or UTF-16. A file whose label could be read as ASCII
/// is not in UTF-16.
fn legacy_encoding(label: &[u8]) -> Option<&'static encoding_rs::Encoding> {
    let encoding = encoding_rs::Encoding::for_label(label)?.output_encoding();
    (encoding != UTF_8).then_some(encoding)
}

/// The label in `<?xml encoding="…"?>`.
fn xml_label(start: &[u8]) -> Option<&[u8]> {
    let declaration = start
        .strip_prefix(b"<?xml")?
        .split(|&it| it == b'>')
        .next()?;
    let mut pieces = declaration.split(|byte| b"\"'".contains(byte));
    pieces.find(|piece| piece.trim_ascii_start().starts_with(b"encoding"))?;
    pieces.next()
}
