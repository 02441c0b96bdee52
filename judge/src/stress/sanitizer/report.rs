//! Reads what the sanitizers and the debug mode of the C++ library print.

use itertools::Itertools;

use super::Report;

/// The first line of that source in a report, and what happened there.
pub(super) fn parse(report: &str, source: &str) -> Option<Report> {
    // Later paragraphs tell where the memory came from.
    let line_in = |text: &str| number_after(text.split("\n\n").next()?, &format!("{source}:"));
    let line_in = |text| line_in(text).and_then(|line| line.try_into().ok());
    if let Some((before, rest)) = report.split_once("ERROR: AddressSanitizer: ") {
        let kind = rest.split_whitespace().next()?;
        let meaning = match kind {
            "ABRT" => return Some((line_in(rest), abortion(before)?)),
            "FPE" => return Some((line_in(rest), "it divides by zero".to_owned())),
            _ if kind.ends_with("buffer-overflow") || kind.ends_with("buffer-underflow") => {
                outside(rest).unwrap_or_else(|| "it goes outside an array".to_owned())
            }
            "heap-use-after-free" => "it uses memory that has been freed".to_owned(),
            "stack-overflow" => "its recursion is too deep".to_owned(),
            "SEGV" => "it uses an address that is not its own".to_owned(),
            _ => "it misuses memory".to_owned(),
        };
        return Some((line_in(rest), format!("{meaning} ({kind})")));
    }
    let (before, rest) = report.split_once(": runtime error: ")?;
    let place = before.lines().last()?;
    Some((line_in(place).or_else(|| line_in(rest)), rest.lines().next()?.to_owned()))
}

/// The decimal or hexadecimal number that follows those words.
fn number_after(text: &str, words: &str) -> Option<i128> {
    let rest = text.split_once(words)?.1;
    let (rest, radix) = rest.strip_prefix("0x").map_or((rest, 10), |rest| (rest, 16));
    let digits = rest.split(|c: char| !c.is_digit(radix) && c != '-').next()?;
    i128::from_str_radix(digits, radix).ok()
}

fn between<'a>(text: &'a str, before: &str, after: &str) -> Option<&'a str> {
    Some(text.split_once(before)?.1.split_once(after)?.0)
}

/// Which element of which array was used.
fn outside(report: &str) -> Option<String> {
    let verb = if report.contains("\nWRITE of size") { "writes" } else { "reads" };
    let (step, address) = (number_after(report, " of size ")?, number_after(report, "address ")?);
    let place = report.lines().find(|line| line.contains(" is located "))?;
    let (name, offset, size) = if place.contains("global variable") {
        let start = number_after(place.rsplit_once("' ")?.1, "(")?;
        (between(place, "variable '", "'"), address - start, number_after(place, " of size ")?)
    } else if place.contains("-byte region") {
        let start = number_after(place, "[")?;
        (None, address - start, number_after(place, ",")? - start)
    } else {
        let own = report.lines().find(|line| line.contains("<== Memory access"))?;
        let start = number_after(own, "[")?;
        let offset = number_after(own, "at offset ")? - start;
        (between(own, "'", "'"), offset, number_after(own, ", ")? - start)
    };
    let is_named = |name: &&str| !name.starts_with(['<', '*']);
    let name = name.filter(is_named).map_or("an array".to_owned(), |name| format!("`{name}`"));
    ([1, 2, 4, 8, 16].contains(&step) && offset % step == 0 && size % step == 0).then(|| {
        let (index, length) = (offset / step, size / step);
        format!("it {verb} index {index} of {name} that holds {length} values of {step} bytes")
    })
}

/// Why the library or an assertion ended the program.
fn abortion(messages: &str) -> Option<String> {
    if let Some(error) = between(messages, "\nError: ", "\n\n") {
        let error = error.split_whitespace().join(" ");
        let index = number_after(&error, "out-of-bounds index ");
        return Some(match index.zip(number_after(&error, "only holds ")) {
            Some((index, length)) => {
                format!("it uses index {} of a container that holds {length}", index as i64)
            }
            None if error.contains("irreflexive") => {
                "its comparison puts an element before itself, as `<=` does".to_owned()
            }
            None => error.trim_end_matches('.').replace("attempt to", "it tries to"),
        });
    }
    match between(messages, "Assertion '", "' failed")? {
        "__pos <= size()" => Some("it uses an index past the end of a string".to_owned()),
        "!empty()" => Some("it uses an element of an empty container".to_owned()),
        demand => Some(format!("it breaks the library's demand `{demand}`")),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_line_is_the_first_of_the_users_own_and_the_values_are_named() {
        let frames = "#0 0x2 in at /usr/include/vector:9\n#1 0x3 in main /w/a.cpp:14:3\n\n";
        let overflow = |kind: &str, place: &str| {
            format!(
                "==1==ERROR: AddressSanitizer: {kind}-buffer-overflow on address 0x40 at pc 0x1\n\
                 READ of size 4 at 0x40 thread T0\n{frames}{place}\n#0 /w/a.cpp:2"
            )
        };
        let aborted =
            |error: &str| format!("{error}\n==1==ERROR: AddressSanitizer: ABRT on\n{frames}");
        let global = "0x40 is located 4 bytes after global variable 'g' defined in '/w/a.cpp:6:5' \
            (0x14) of size 40";
        let stack = "Address 0x40 is located in stack of thread T0 at offset 124 in frame\n\
            [96, 100) 'i'\n[112, 124) 's' (line 9) <== Memory access at offset 124 overflows";
        let subscript = "vector:442:\nError: attempt to subscript container with out-of-bounds \
            index -1, but \ncontainer only holds 3 elements.\n\nObjects involved";
        for (report, what) in [
            (
                overflow(
                    "heap",
                    "0x40 is located 4 bytes to the left of 12-byte region [0x44,0x50)",
                ),
                "reads index -1 of an array that holds 3 values",
            ),
            (overflow("global", global), "index 11 of `g` that holds 10 values"),
            (overflow("stack", stack), "index 3 of `s` that holds 3 values"),
            (overflow("heap", ""), "outside an array"),
            (aborted(subscript), "index -1 of a container that holds 3"),
            (aborted("string.h:1: Assertion '__pos <= size()' failed."), "end of a string"),
            ("debug\n/w/a.cpp:14:17: runtime error: index 9 out of bounds\n".into(), "index 9"),
            (format!("numeric.h:1:9: runtime error: overflow: 2 + 3\n{frames}"), "2 + 3"),
        ] {
            let (line, found) = parse(&report, "/w/a.cpp").unwrap();
            assert!(line == Some(14) && found.contains(what), "{line:?}: {found}");
        }
        assert_eq!(parse("Segmentation fault", "/w/a.cpp"), None);
    }
}
