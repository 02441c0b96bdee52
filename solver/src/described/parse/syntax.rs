//! The grammar of rules and expressions. What names mean is settled later.

use std::ops::Range;

use super::tokens::{Token, tokens};
use crate::described::model::Operator;
use crate::described::site::{DescriptionError, Parsed, Written};

/// The most brackets, signs and powers, one inside the other.
const DEEPEST: usize = 40;

#[derive(Clone, Debug)]
pub(super) struct Node<'a> {
    pub(super) shape: Shape<'a>,
    /// Its offset in the text: that of the operator, for a binary one.
    pub(super) at: usize,
}

#[derive(Clone, Debug)]
pub(super) enum Shape<'a> {
    Number(i128),
    Name(&'a str),
    Quoted(&'a str),
    /// `[0, 1]`.
    Set(Vec<Node<'a>>),
    /// `(r, c)`.
    Tuple(Vec<Node<'a>>),
    Call(&'a str, Vec<Node<'a>>),
    Negate(Box<Node<'a>>),
    Binary(Operator, Box<Node<'a>>, Box<Node<'a>>),
}

pub(super) struct Parser<'a> {
    text: &'a Written<String>,
    tokens: Vec<(Token<'a>, usize)>,
    next: usize,
    depth: usize,
}

impl<'a> Parser<'a> {
    pub(super) fn new(text: &'a Written<String>, span: Range<usize>) -> Parsed<Parser<'a>> {
        Ok(Parser { text, tokens: tokens(text, span)?, next: 0, depth: 0 })
    }

    pub(super) fn peek(&self) -> Token<'a> {
        self.tokens[self.next].0
    }

    /// The offset of the next token.
    pub(super) fn at(&self) -> usize {
        self.tokens[self.next].1
    }

    pub(super) fn contains(&self, wanted: Token) -> bool {
        self.tokens.iter().any(|(token, _)| *token == wanted)
    }

    pub(super) fn take(&mut self) -> Token<'a> {
        let token = self.peek();
        self.next += usize::from(token != Token::End);
        token
    }

    /// Takes the next token if it is that one.
    pub(super) fn eat(&mut self, token: Token) -> bool {
        self.peek() == token && self.take() == token
    }

    /// An error at the next token, which is not what was wanted.
    pub(super) fn expected(&self, what: &str, help: &str) -> DescriptionError {
        let found = match self.peek() {
            Token::Digits(text) | Token::Name(text) | Token::Sign(text) => {
                format!("found `{text}`")
            }
            Token::Quoted(_) => "found quotes".to_owned(),
            Token::End => "nothing follows".to_owned(),
        };
        self.text.error(self.at(), format!("expected {what}, but {found}"), help)
    }

    /// Expressions with commas between them.
    pub(super) fn list(&mut self) -> Parsed<Vec<Node<'a>>> {
        let mut nodes = vec![self.expression()?];
        while self.eat(Token::Sign(",")) {
            nodes.push(self.expression()?);
        }
        Ok(nodes)
    }

    pub(super) fn expression(&mut self) -> Parsed<Node<'a>> {
        use Operator::{Add, Divide, Multiply, Remainder, Subtract};
        self.joined(&[("+", Add), ("-", Subtract)], |parser| {
            parser.joined(&[("*", Multiply), ("/", Divide), ("%", Remainder)], Parser::signed)
        })
    }

    fn joined(
        &mut self,
        operators: &[(&str, Operator)],
        operand: fn(&mut Self) -> Parsed<Node<'a>>,
    ) -> Parsed<Node<'a>> {
        let mut left = operand(self)?;
        loop {
            let at = self.at();
            let found = operators.iter().find(|(sign, _)| self.eat(Token::Sign(sign)));
            let Some(&(_, operator)) = found else { return Ok(left) };
            left = Node { shape: Shape::Binary(operator, left.into(), operand(self)?.into()), at };
        }
    }

    /// A power, or its negative. Every recursion passes through here.
    fn signed(&mut self) -> Parsed<Node<'a>> {
        let at = self.at();
        if self.depth == DEEPEST {
            return Err(self.text.error(at, "this is nested too deeply", "write it more simply"));
        }
        self.depth += 1;
        let node = if self.eat(Token::Sign("-")) {
            Node { shape: Shape::Negate(self.signed()?.into()), at }
        } else {
            let (base, at) = (self.atom()?, self.at());
            if self.eat(Token::Sign("^")) {
                Node {
                    shape: Shape::Binary(Operator::Power, base.into(), self.signed()?.into()),
                    at,
                }
            } else {
                base
            }
        };
        self.depth -= 1;
        Ok(node)
    }

    pub(super) fn atom(&mut self) -> Parsed<Node<'a>> {
        let at = self.at();
        if !matches!(
            self.peek(),
            Token::Digits(_) | Token::Name(_) | Token::Quoted(_) | Token::Sign("(" | "[")
        ) {
            return Err(self.expected("a number or a name", "put one here"));
        }
        let shape = match self.take() {
            Token::Digits(digits) => Shape::Number(digits.parse().map_err(|_| {
                self.text.error(at, "this number overflows 128 bits", "write a smaller one")
            })?),
            Token::Name(name) if self.eat(Token::Sign("(")) => Shape::Call(name, self.until(")")?),
            Token::Name(name) => Shape::Name(name),
            Token::Quoted(text) => Shape::Quoted(text),
            Token::Sign("[") => Shape::Set(self.until("]")?),
            _ => match <[Node; 1]>::try_from(self.until(")")?) {
                Ok([inner]) => return Ok(inner),
                Err(members) => Shape::Tuple(members),
            },
        };
        Ok(Node { shape, at })
    }

    /// A list, which may be empty, and the bracket that closes it.
    fn until(&mut self, closing: &str) -> Parsed<Vec<Node<'a>>> {
        let nodes = if self.peek() == Token::Sign(closing) { Vec::new() } else { self.list()? };
        if self.eat(Token::Sign(closing)) {
            return Ok(nodes);
        }
        Err(self
            .expected(&format!("`{closing}`"), "close the bracket, or add a missing `,` or `*`"))
    }
}
