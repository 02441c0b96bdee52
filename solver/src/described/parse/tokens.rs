//! Cuts a rule, or a line of the template, into tokens.

use std::ops::Range;

use winnow::ascii::digit1;
use winnow::combinator::{alt, delimited};
use winnow::error::EmptyError;
use winnow::prelude::*;
use winnow::token::{one_of, take_till, take_while};

use crate::described::site::{Parsed, Written};

/// The most tokens in one rule. It bounds the depth of all that recurses over expressions.
const MOST_TOKENS: usize = 600;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Token<'a> {
    Digits(&'a str),
    Name(&'a str),
    /// What stands between quotes.
    Quoted(&'a str),
    Sign(&'a str),
    End,
}

/// The tokens of that part of the text, each with its offset. The last is [`Token::End`].
pub(super) fn tokens(
    text: &Written<String>,
    span: Range<usize>,
) -> Parsed<Vec<(Token<'_>, usize)>> {
    let mut rest = &text.value[span.clone()];
    let mut tokens = Vec::new();
    loop {
        let end = span.end - rest.len();
        rest = rest.trim_start();
        let at = span.end - rest.len();
        if rest.is_empty() {
            tokens.push((Token::End, end));
            return Ok(tokens);
        }
        if tokens.len() == MOST_TOKENS {
            return Err(text.error(at, "this is too long for one rule or line", "split it up"));
        }
        let before = rest;
        let found = token(&mut rest).ok().filter(|_| !before.starts_with("**"));
        let runs_on = rest.starts_with(|c: char| c.is_alphabetic() || matches!(c, '.' | '_'));
        match found {
            Some(Token::Digits(_)) if runs_on => {
                let help = "write whole numbers in digits, or like `2 * 10^5` and `2 * n`";
                return Err(text.error(at, "this is not a whole number", help));
            }
            Some(found) => tokens.push((found, at)),
            None => {
                let (message, help) = stray(before);
                return Err(text.error(at, message, help));
            }
        }
    }
}

fn token<'a>(input: &mut &'a str) -> Result<Token<'a>, EmptyError> {
    let letter = |c: char| c.is_ascii_alphabetic() || c == '_';
    let name = (one_of(letter), take_while(0.., |c: char| letter(c) || c.is_ascii_digit()));
    let quoted = |quote: char| delimited(quote, take_till(0.., quote), quote);
    let single = one_of(|c| "<>+-*/%^(),[]:".contains(c));
    alt((
        digit1.map(Token::Digits),
        name.take().map(Token::Name),
        alt((quoted('\''), quoted('"'))).map(Token::Quoted),
        alt(("<=", ">=", "==", "!=", single.take())).map(Token::Sign),
    ))
    .parse_next(input)
}

/// The cause and the fix, for text that begins with no token.
fn stray(rest: &str) -> (String, &'static str) {
    let character = rest.chars().next().unwrap_or(' ');
    let help = match character {
        '\'' | '"' => return ("this quote is never closed".to_owned(), "add the closing quote"),
        '*' => return ("`**` is not an operator".to_owned(), "write a power as `10^9`"),
        '=' => "compare with `==`, `<=` or `>=`",
        '≤' | '⩽' | '≦' => "write `<=`",
        '≥' | '⩾' | '≧' => "write `>=`",
        '≠' | '!' => "write `!=`",
        '×' | '·' | '⋅' => "write `*`",
        '−' | '–' => "write `-`",
        '‘' | '’' | '“' | '”' | '`' => "use plain quotes, as in `'#'`",
        '&' | ';' => "write two rules",
        '|' => "write `abs(x)` or `len(s)`; for a choice between rules, use a `validator`",
        _ => "symbols go in quotes, as in `'#'`, and names are made of ASCII letters and digits",
    };
    (format!("`{}` has no meaning here", character.escape_debug()), help)
}
