"""Compiles `website/iroh/` to WebAssembly. Its `Cargo.lock` pins each crate by version and hash."""

import json
from collections.abc import Iterator
from os import environ
from pathlib import Path

from website.build.licences import Licence
from website.build.tools import SOURCE, BuildError, find, run

CRATE = SOURCE / "iroh"
TARGET = "wasm32-unknown-unknown"


def check_tools() -> None:
    """Say what is missing now, and not in the compiler's words after some minutes."""
    for name in ("cargo", "clang", "llvm-ar"):
        find(name)
    libraries = run("rustc", "--print", "target-libdir", "--target", TARGET, cwd=CRATE)
    if not Path(libraries.strip()).is_dir():
        raise BuildError(f"Rust lacks its target for browsers; run `rustup target add {TARGET}`.")


def compile_iroh(folder: Path) -> dict[str, bytes]:
    """Return the module and its JavaScript, by name. `folder` keeps the work for the next build."""
    check_tools()
    run("cargo", "fetch", "--quiet", "--locked", cwd=CRATE)
    crates = Path(environ.get("CARGO_HOME", Path.home() / ".cargo"), "registry", "src")
    # Or the module would hold this machine's paths, and no two builds would be the same.
    remaps = (f"--remap-path-prefix={each}=crates" for each in crates.glob("*"))
    where = {"CARGO_TARGET_DIR": str(folder / "cargo")}
    build = ("cargo", "build", "--quiet", "--locked", "--release", "--target", TARGET)
    run(*build, cwd=CRATE, variables={**where, "CARGO_ENCODED_RUSTFLAGS": "\x1f".join(remaps)})
    module, out = folder / "cargo" / TARGET / "release" / "iroh_for_browsers.wasm", folder / "iroh"
    bindgen = ("cargo", "run", "--quiet", "--locked", "--package", "bindgen", "--")
    run(*bindgen, module, out, cwd=CRATE, variables=where)
    return {name: (out / name).read_bytes() for name in ("iroh.js", "iroh_bg.wasm")}


def licences_of_crates() -> Iterator[Licence]:
    """Yield the licence of each crate that goes into the module."""
    yield Licence(
        "Rust's standard library (MIT OR Apache-2.0)",
        "See https://github.com/rust-lang/rust/blob/main/COPYRIGHT.",
    )
    tree = ("cargo", "tree", "--locked", "--target", TARGET, "--edges", "normal,no-proc-macro")
    used = {
        tuple(line.split()[:2]) for line in run(*tree, "--prefix", "none", cwd=CRATE).splitlines()
    }
    metadata = json.loads(run("cargo", "metadata", "--locked", "--format-version=1", cwd=CRATE))
    for crate in metadata["packages"]:
        if crate["source"] and (crate["name"], f"v{crate['version']}") in used:
            files = sorted(Path(crate["manifest_path"]).parent.glob("[LC][IO][CP][EY]*"))
            texts = [file.read_text(errors="replace") for file in files if file.is_file()]
            name = f"{crate['name']} {crate['version']} ({crate['license']})"
            for text in texts or [f"The crate has no licence file; see {crate['repository']}."]:
                yield Licence(name, text)
