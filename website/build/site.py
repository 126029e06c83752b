"""Puts the site's files together."""

import hashlib
import json
import shutil
from collections.abc import Mapping
from pathlib import Path

from website.build import downloads, iroh, licences, page, python
from website.build.downloads import LIBSODIUM, PYODIDE
from website.build.licences import Licence
from website.build.tools import ROOT, SOURCE

SUMS, LICENCES = "SHA256SUMS", "LICENSES.txt"
VERSION_DIGITS = 12


def program(work: Path) -> tuple[dict[str, bytes], str]:
    """Return the files that the worker runs, and their licences. `work` is kept between builds."""
    pyodide, sodium = downloads.from_npm(PYODIDE, work), downloads.from_npm(LIBSODIUM, work)
    libraries = downloads.from_pypi(work)
    no_packages = json.loads(pyodide["pyodide-lock.json"]) | {"packages": {}}
    files = {  # no name ends in .mjs, which many hosts serve as the wrong type
        "pyodide.js": pyodide["pyodide.mjs"],
        "runtime.js": pyodide["pyodide.asm.mjs"],
        "pyodide.asm.wasm": pyodide["pyodide.asm.wasm"],
        "pyodide-lock.json": json.dumps(no_packages).encode(),
        "python_stdlib.zip": pyodide["python_stdlib.zip"],
        "libsodium.js": sodium["dist/modules-sumo-esm/libsodium-sumo.mjs"],
    }
    write(runtime := work / "runtime", {**files, "package.json": b'{"type": "module"}'})
    files |= python.archives(runtime, libraries, work)
    files |= iroh.compile_iroh(work)
    scripts = (path for path in (SOURCE / "worker").glob("*.js") if path.stem != "service_worker")
    files |= {path.name: path.read_bytes() for path in sorted(scripts)}
    held = (
        Licence("monsterboo", (ROOT / "LICENSE").read_text(encoding="utf-8")),
        licences.licence_of_pyodide(),
        Licence(f"{LIBSODIUM.name} {LIBSODIUM.version}", sodium["LICENSE"].decode()),
        *licences.licences_in_wheels(libraries),
        *iroh.licences_of_crates(),
    )
    return files, licences.as_one_text(held)


def whole_site(program: Mapping[str, bytes], licences: str, relays: str) -> dict[str, bytes]:
    """Return every file by its path. The program's folder is named by a hash of the whole site."""
    unnamed = {**program, **page.top_files("", relays), "": page.service_worker("", {})}
    version = hashlib.sha256(_sums(unnamed)).hexdigest()[:VERSION_DIGITS]
    files = {f"{version}/{name}": content for name, content in program.items()}
    files |= page.top_files(version, relays)
    files["service_worker.js"] = page.service_worker(version, files)
    files[LICENCES] = licences.encode()
    return {**files, SUMS: _sums(files)}


def write(folder: Path, files: Mapping[str, bytes]) -> None:
    """Make the folder hold these files and no others."""
    shutil.rmtree(folder, ignore_errors=True)
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)


def _sums(files: Mapping[str, bytes]) -> bytes:
    """Return the list that `sha256sum --check` reads."""
    lines = (f"{hashlib.sha256(files[name]).hexdigest()}  {name}\n" for name in sorted(files))
    return "".join(lines).encode()
