//! Tells a title or a remark from data. When in doubt a line is data, so that nothing is lost.

use super::cursor::words;
use crate::described::model::{Model, Part, Var};

fn is_numeric(text: &[u8]) -> bool {
    let fits =
        |byte: &u8| byte.is_ascii_digit() || byte.is_ascii_whitespace() || b"+-.,;".contains(byte);
    text.iter().all(fits) && text.iter().any(u8::is_ascii_digit)
}

fn is_row(model: &Model, text: &[u8]) -> bool {
    let table = model.alphabet.any().table();
    !model.template.is_matrix
        && (model.has_spaces() || text.len() as i128 >= model.bounds.columns.low)
        && text.iter().all(|&byte| byte == b' ' || table[usize::from(byte)])
}

/// Whether the text may be that line of the template, perhaps with a slip in it.
fn resembles(model: &Model, text: &[u8], line: &[Var]) -> bool {
    let fits = |(&var, word): (&Var, &[u8])| model.variables[var].is_word || is_numeric(word);
    let misfits = line.iter().zip(words(text)).filter(|&pair| !fits(pair)).count();
    let has_words = line.iter().any(|&var| model.variables[var].is_word);
    let is_as_long = words(text).count() == line.len();
    if has_words { is_as_long || misfits == 0 } else { is_as_long && misfits < line.len() }
}

/// Whether the text is surely not the first of those lines, nor any other data.
pub(super) fn is_remark(model: &Model, text: &[u8], lines: &[Vec<Var>]) -> bool {
    let first = lines.iter().find(|line| !line.is_empty());
    !is_numeric(text)
        && !is_row(model, text)
        && !first.is_some_and(|line| resembles(model, text, line))
}

/// The same, for text that stands where those parts should begin.
pub(super) fn is_remark_before<'a>(
    model: &Model,
    text: &[u8],
    parts: impl IntoIterator<Item = &'a Part>,
) -> bool {
    match first_visible(parts) {
        Some(Part::Line(line)) => is_remark(model, text, std::slice::from_ref(line)),
        Some(Part::List(list)) => is_remark(model, text, &model.template.lists[*list].lines),
        _ if model.template.is_matrix => {
            is_remark(model, text, &[]) && !words(text).any(is_numeric)
        }
        _ => is_remark(model, text, &[]) && !model.bounds.columns.contains(text.len() as i128),
    }
}

/// The first part that is not the line `blank`.
pub(super) fn first_visible<'a>(parts: impl IntoIterator<Item = &'a Part>) -> Option<&'a Part> {
    parts.into_iter().find(|part| !matches!(part, Part::Line(line) if line.is_empty()))
}

/// Whether text below the last case looks like more of the file. Numbers under a heading, or too
/// few for any line of a case, may be pasted answers.
pub(super) fn is_surplus(model: &Model, text: &[u8], is_first: bool) -> bool {
    let template = &model.template;
    let own = template.case.iter().filter_map(|part| match part {
        Part::Line(line) => Some(line),
        Part::Grid | Part::List(_) => None,
    });
    let mut lines = own.chain(template.lists.iter().flat_map(|list| &list.lines));
    let count = words(text).count();
    let fills_row = template.is_matrix && count as i128 >= model.bounds.columns.low;
    let fills_line = fills_row || lines.any(|line| (1..=count).contains(&line.len()));
    is_row(model, text) || (is_first && is_numeric(text) && fills_line)
}
