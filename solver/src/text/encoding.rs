//! The encodings in which people save text.

use std::io::{self, Chain, Cursor, Read};

use encoding_rs::{UTF_16BE, UTF_16LE};
use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

use super::diagnostic::Blemish;

pub(crate) type Decoder<R> = DecodeReaderBytes<Chain<Cursor<Vec<u8>>, R>, Vec<u8>>;

/// The source without a byte-order mark, and turned into UTF-8 if it is UTF-16.
pub(crate) fn decoder<R: Read>(mut source: R) -> io::Result<(Decoder<R>, Option<Blemish>)> {
    let mut head = Vec::new();
    source.by_ref().take(4).read_to_end(&mut head)?;
    let (encoding, mark) = match head[..] {
        [0xFF, 0xFE, ..] => (Some(UTF_16LE), 2),
        [0xFE, 0xFF, ..] => (Some(UTF_16BE), 2),
        [0xEF, 0xBB, 0xBF, ..] => (None, 3),
        [1..=127, 0, 1..=127, 0] => (Some(UTF_16LE), 0),
        [0, 1..=127, 0, 1..=127] => (Some(UTF_16BE), 0),
        _ => (None, 0),
    };
    head.drain(..mark);
    let decoder = DecodeReaderBytesBuilder::new()
        .encoding(encoding)
        .bom_sniffing(false)
        .build(Cursor::new(head).chain(source));
    let blemish = encoding.map(|_| Blemish::Utf16).or((mark > 0).then_some(Blemish::ByteOrderMark));
    Ok((decoder, blemish))
}

/// All the text of a source, in any encoding that maps are read in.
pub fn decode(source: impl Read) -> io::Result<String> {
    let mut bytes = Vec::new();
    decoder(source)?.0.read_to_end(&mut bytes)?;
    Ok(characters(&bytes).into_iter().collect())
}

/// The characters that take up room. What is not UTF-8 is taken for Latin-1, which is how older
/// Windows programs save a no-break space.
pub(crate) fn characters(raw: &[u8]) -> Vec<char> {
    raw.utf8_chunks()
        .flat_map(|chunk| chunk.valid().chars().chain(chunk.invalid().iter().map(|&b| b.into())))
        .filter(|character| !matches!(character, '\u{feff}' | '\u{200b}'))
        .collect()
}
