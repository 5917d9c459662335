//! Go.

use super::cache::GO_FOLDER;
use super::tool;
use super::workshop::{Record, Workshop};
use crate::Error;
use crate::launch::Launch;
use crate::os::Invocation;
use crate::source::Source;

pub fn build(source: &Source, workshop: &mut Workshop) -> Result<Launch, Error> {
    // One file for this machine, whatever module it lies in, and with nothing downloaded.
    let go = Invocation::new(tool::find(&["go"], "Go")?)
        .env("GO111MODULE", "off")
        .env("GOTOOLCHAIN", "local")
        .env("GOENV", "off")
        .env("CGO_ENABLED", "0")
        .without_env(&["GOFLAGS", "GOOS", "GOARCH", "GOWORK"]);
    let key = tool::identify(workshop, &go, "version")?.with(&source.text);
    let executable = workshop.executable(key, |workshop, executable| {
        // Its own name, such as `a_test.go` or `_a.go`, could make Go pass it over.
        let copy = workshop.write("main.go", &source.text)?;
        let packages = match &workshop.cache {
            Some(cache) => cache.folder.join(GO_FOLDER),
            None => workshop.path(GO_FOLDER),
        };
        // In this mode a package other than `main` is an error, and not an archive.
        let build = (go.env("GOCACHE", packages))
            .args([
                "build",
                "-buildmode=exe",
                "-trimpath",
                "-ldflags=-s -w",
                "-o",
            ])
            .args([executable, &copy]);
        workshop.compile(build, source, &copy)?;
        Ok(Record::default())
    })?;
    Ok(Launch::Native(executable))
}
