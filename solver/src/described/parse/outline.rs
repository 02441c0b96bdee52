//! The lines and blocks of the key `input`, before names have a meaning.

use std::iter::Peekable;
use std::ops::Range;

use super::syntax::{Node, Parser, Shape};
use super::tokens::Token;
use crate::described::hints::nearest;
use crate::described::site::{Parsed, Written};

/// The most lines in a template.
const MOST_LINES: usize = 200;
pub(super) const STATE_THE_SIZE: &str = "write it like `grid(n, m)`: the rows, then the columns";
pub(super) const NO_LAYERS: &str =
    "layers of grids, or several grids in a case, cannot be described";

/// A line of the template, with those that are indented below it.
pub(super) struct Entry<'a> {
    pub(super) kind: LineKind<'a>,
    pub(super) at: usize,
}

pub(super) enum LineKind<'a> {
    Items(Vec<Item<'a>>),
    Grid { is_matrix: bool, rows: Node<'a>, columns: Node<'a> },
    Block(Head<'a>, Vec<Entry<'a>>),
}

pub(super) struct Item<'a> {
    pub(super) name: &'a str,
    pub(super) is_word: bool,
    pub(super) at: usize,
}

pub(super) enum Head<'a> {
    Times(Node<'a>),
    Until(&'a str),
    UntilEnd,
}

impl Entry<'_> {
    pub(super) fn holds_grid(&self) -> bool {
        match &self.kind {
            LineKind::Items(_) => false,
            LineKind::Grid { .. } => true,
            LineKind::Block(_, body) => body.iter().any(Entry::holds_grid),
        }
    }
}

/// A line's indentation, and the span of the rest.
type Line<'a> = (&'a str, Range<usize>);

pub(super) fn outline(text: &Written<String>) -> Parsed<Vec<Entry<'_>>> {
    let mut lines: Vec<Line> = Vec::new();
    let mut start = 0;
    for line in text.value.split_inclusive('\n') {
        let indent = &line[..line.len() - line.trim_start().len()];
        if indent.len() < line.len() {
            lines.push((indent, start + indent.len()..start + line.trim_end().len()));
        }
        start += line.len();
    }
    if let Some((_, span)) = lines.get(MOST_LINES) {
        let message = format!("`input` may have {MOST_LINES} lines at most");
        return Err(text.error(span.start, message, "repeat lines with `q times:`"));
    }
    let indent = lines.first().map_or("", |(indent, _)| indent);
    let mut lines = lines.into_iter().peekable();
    let entries = block(text, &mut lines, indent)?;
    match lines.next() {
        None => Ok(entries),
        Some((_, span)) => {
            let help = "line it up with a line above; only `times:` and `until` lines open a block";
            Err(text.error(span.start, "this line's indentation fits no block", help))
        }
    }
}

fn block<'a>(
    text: &'a Written<String>,
    lines: &mut Peekable<impl Iterator<Item = Line<'a>>>,
    indent: &str,
) -> Parsed<Vec<Entry<'a>>> {
    let mut entries = Vec::new();
    while let Some((_, span)) = lines.next_if(|(own, _)| *own == indent) {
        let at = span.start;
        let mut parser = Parser::new(text, span)?;
        let Some(head) = head(text, &mut parser)? else {
            entries.push(Entry { kind: line(text, &mut parser)?, at });
            continue;
        };
        let inner = lines.peek().map(|(inner, _)| *inner);
        let Some(inner) = inner.filter(|inner| inner.starts_with(indent) && *inner != indent)
        else {
            return Err(text.error(at, "this block is empty", "indent the lines that it repeats"));
        };
        entries.push(Entry { kind: LineKind::Block(head, block(text, lines, inner)?), at });
    }
    Ok(entries)
}

/// Reads the line if it opens a block.
fn head<'a>(text: &Written<String>, parser: &mut Parser<'a>) -> Parsed<Option<Head<'a>>> {
    const HELP: &str = "a block begins with `q times:`, `until \"0 0\":` or `until end:`";
    let has = |word| parser.contains(Token::Name(word));
    if !parser.contains(Token::Sign(":")) {
        let help = format!("{HELP}; as a name, choose another");
        let word = ["times", "until"].into_iter().find(|word| has(word));
        let message =
            word.map(|word| format!("`{word}` is reserved, and its line must end in `:`"));
        return message.map_or(Ok(None), |message| Err(text.error(parser.at(), message, help)));
    }
    let head = if parser.eat(Token::Name("until")) {
        let head = match parser.peek() {
            Token::Name("end") => Head::UntilEnd,
            Token::Quoted(line) => {
                super::cells::ascii(text, parser.at() + 1, line)?;
                if line != line.trim() {
                    let message = "a closing line may not begin or end with a blank";
                    return Err(text.error(parser.at(), message, "remove the blank"));
                }
                Head::Until(line)
            }
            _ => return Err(parser.expected("a line in quotes, or `end`", HELP)),
        };
        parser.take();
        head
    } else {
        let count = parser.expression()?;
        if !parser.eat(Token::Name("times")) {
            return Err(parser.expected("`times:`", HELP));
        }
        Head::Times(count)
    };
    if !parser.eat(Token::Sign(":")) {
        return Err(parser.expected("`:`", HELP));
    }
    if parser.peek() != Token::End {
        return Err(
            parser.expected("the end of the line", "indent what repeats on the lines below")
        );
    }
    Ok(Some(head))
}

fn line<'a>(text: &Written<String>, parser: &mut Parser<'a>) -> Parsed<LineKind<'a>> {
    const HELP: &str = "a line is made of names and `word(s)`, with spaces between them";
    let mut items = Vec::new();
    while parser.peek() != Token::End {
        if !matches!(parser.peek(), Token::Name(_)) {
            return Err(parser.expected("a name", HELP));
        }
        let Node { shape, at } = parser.atom()?;
        let is_alone = items.is_empty() && parser.peek() == Token::End;
        let fail = |message: &str, help: &str| Err(text.error(at, message, help));
        match shape {
            Shape::Name("blank") if is_alone => {}
            Shape::Name(name) => items.push(Item { name, is_word: false, at }),
            Shape::Call("word", arguments) => match arguments[..] {
                [Node { shape: Shape::Name(name), at }] => {
                    items.push(Item { name, is_word: true, at })
                }
                _ => return fail("`word` takes one name", "write it like `word(s)`"),
            },
            Shape::Call(name @ ("grid" | "matrix"), _) if !is_alone => {
                return fail(&format!("a {name} takes lines of its own"), "put it on its own line");
            }
            Shape::Call(name @ ("grid" | "matrix"), sizes) => {
                return match <[Node; 2]>::try_from(sizes) {
                    Ok([rows, columns]) => {
                        Ok(LineKind::Grid { is_matrix: name == "matrix", rows, columns })
                    }
                    Err(sizes) if sizes.len() > 2 => fail(NO_LAYERS, STATE_THE_SIZE),
                    Err(_) => fail(&format!("a {name} needs a stated size"), STATE_THE_SIZE),
                };
            }
            Shape::Call(name, _) => {
                let near = nearest(name, ["word", "grid", "matrix"]);
                let help = near.map_or(HELP.to_owned(), |near| format!("did you mean `{near}`?"));
                return fail(&format!("unknown item `{name}`"), &help);
            }
            _ => return fail("expected a name", HELP),
        }
    }
    Ok(LineKind::Items(items))
}
