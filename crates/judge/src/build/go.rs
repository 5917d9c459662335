//! Go.

use super::builder::Builder;
use super::cache::GO_FOLDER;
use super::tool;
use crate::error::Result;
use crate::os::Invocation;
use crate::recipe::Recipe;
use crate::run::Launch;
use crate::source::SourceFile;

pub fn build(builder: &mut Builder) -> Result<Launch> {
    let source = builder.source;
    // This builds one file for this machine, ignores any module around it, and downloads nothing.
    let go = Invocation::new(tool::find(&["go"], "Go")?)
        .env("GO111MODULE", "off")
        .env("GOTOOLCHAIN", "local")
        .env("GOENV", "off")
        .env("CGO_ENABLED", "0")
        .without_env(&["GOFLAGS", "GOOS", "GOARCH", "GOWORK"]);
    let key = builder.tools.identify(&go, "version")?.with(&source.text);
    let key = key.with_words(&source.more);
    builder.executable(key, |builder, executable| {
        // Its own name, such as `a_test.go` or `_a.go`, could make Go pass it over.
        let copy = builder.write("main.go", &source.text)?;
        let mut parts = Vec::new();
        // Go takes several files only if they are in one folder.
        for (number, path) in source.more.iter().enumerate() {
            let text = SourceFile::read(path, &Recipe::default())?.text;
            parts.push(builder.write(&format!("part{number}.go"), &text)?);
        }
        let packages = match &builder.cache {
            Some(cache) => cache.folder.join(GO_FOLDER),
            None => builder.path(GO_FOLDER),
        };
        // In this mode a package other than `main` is an error, and not an archive.
        let build = (go.env("GOCACHE", packages))
            .args(["build", "-buildmode=exe", "-trimpath"])
            .args(["-ldflags=-s -w", "-o"])
            .args([executable, &copy])
            .args(parts);
        builder.compile(build, &copy)
    })
}
