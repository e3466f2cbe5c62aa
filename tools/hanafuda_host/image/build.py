"""Everything that goes on a board, as a mapping from its path there to its content."""

import functools
import importlib
import os
import subprocess
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from importlib.resources import files
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory

import mpy_cross

from hanafuda_host.art import board_files
from hanafuda_host.board import Profile, source
from hanafuda_host.errors import UserError
from hanafuda_host.image import text_pack

MAIN = "/main.py"
HOME = "/hanafuda-pocket"  # a folder called /hanafuda would be imported in place of the engine
ASSETS = f"{HOME}/assets"
DATA = f"{HOME}/data"
LIB = "/lib"
PACKAGES = ("hanafuda", "hanafuda_device")


def assets(profile: Profile, decks: Sequence[Path] = ()) -> dict[str, bytes]:
    """Card art and text packs, by file name. The simulator uses these too."""
    display = profile.display
    layout = importlib.import_module("hanafuda_device.layouts").load(display.width, display.height)
    return {**_text(profile.layout), **board_files.build(layout.CARD_SIZES, decks)}


def image(profile: Profile, target: source.Target, art: dict[str, bytes]) -> dict[str, bytes]:
    """`art` is what `assets` gave."""
    return program(profile, target) | {f"{ASSETS}/{name}": art[name] for name in art}


def program(profile: Profile, target: source.Target) -> dict[str, bytes]:
    """main.py, the compiled modules that this board needs, and their data files."""
    sources = dict(_sources(profile))
    sources[PurePosixPath(f"{source.MODULE}.py")] = source.module_text(profile, target).encode()
    built = {MAIN: _plain_newlines((files("hanafuda_device") / "main.py").read_bytes())}
    modules = [path for path in sources if path.suffix == ".py"]
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        compiled = pool.map(
            lambda path: _compile(path, sources[path], target.architecture), modules
        )
        for path, content in zip(modules, compiled, strict=True):
            built[f"{LIB}/{path.with_suffix('.mpy')}"] = content
    return built | {f"{LIB}/{path}": sources[path] for path in sources if path not in modules}


@functools.cache
def _text(layout: str) -> dict[str, bytes]:
    return text_pack.build(layout)


def _plain_newlines(text: bytes) -> bytes:
    return text.replace(b"\r\n", b"\n")  # git on Windows may have changed them


def _sources(profile: Profile) -> Iterator[tuple[PurePosixPath, bytes]]:
    for package in PACKAGES:
        root = Path(str(files(package)))
        for file in sorted(root.rglob("*")):
            path = PurePosixPath(package, *file.relative_to(root).parts)
            if file.is_file() and _belongs_on_board(path, profile):
                yield path, file.read_bytes()


def _belongs_on_board(path: PurePosixPath, profile: Profile) -> bool:
    if path.parts[0] == "hanafuda":
        return path.suffix in (".py", ".bin")
    if path.suffix != ".py" or path.name == "main.py":
        return False
    if path.parent.name == "drivers":
        return path.stem in source.drivers(profile)
    is_layout = path.parent.name == "layouts" and path.match("s[0-9]*x[0-9]*.py")
    return not is_layout or path.stem in _layouts_behind(profile.layout)


@functools.cache
def _layouts_behind(name: str) -> frozenset[str]:
    """A layout, and those that it builds on."""
    folder = Path(str(files("hanafuda_device") / "layouts"))
    text = (folder / f"{name}.py").read_text(encoding="utf-8")
    imports = "".join(line for line in text.splitlines() if line.startswith(("from ", "import ")))
    others = [path.stem for path in folder.glob("s[0-9]*.py") if path.stem in imports]
    return frozenset({name}.union(*map(_layouts_behind, others)))


@functools.cache
def _compile(path: PurePosixPath, text: bytes, architecture: str) -> bytes:
    with TemporaryDirectory(prefix="hanafuda-") as folder:
        module, compiled = Path(folder, "module.py"), Path(folder, "module.mpy")
        module.write_bytes(text)
        arguments = (f"-march={architecture}", "-s", str(path), "-o", str(compiled), str(module))
        compiler = mpy_cross.run(*arguments, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
        complaint = compiler.communicate()[0].decode(errors="replace")
        if compiler.returncode:
            raise UserError(f"{path} does not compile for {architecture}:\n{complaint}")
        return compiled.read_bytes()
