//! Programs as users wrote them against each release, which use every documented item of both
//! libraries. A file here is never edited once its release is out.

mod release_0_1;
mod release_0_2;
mod release_0_3;
