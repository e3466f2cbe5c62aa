"""Choosing a port, and what is said of boards that cannot take the console."""

import errno
import os
import socket
import sys
from dataclasses import replace

import pytest
import serial
from serial.tools.list_ports_common import ListPortInfo

from hanafuda_host import board, places
from hanafuda_host.cli import main
from hanafuda_host.errors import UserError
from hanafuda_host.install import link, memory, ports, saves, survey
from support import ROOT

LCD, ESP = board.load("pico-lcd-1.3"), board.load("t-display")
STORED = ROOT / "host_tests/hardware/stored"


def port(device, vid=None, pid=None, serial_number=None):
    info = ListPortInfo(device, skip_link_detection=True)
    info.vid, info.pid, info.serial_number = vid, pid, serial_number
    return info


BLUETOOTH, MODEM, PROBE = port("bluetooth"), port("modem", 0x12D1, 1), port("probe", 0x2E8A, 12)
PICO, OTHER_PICO = port("pico1", 0x2E8A, 5, "e661"), port("pico2", 0x2E8A, 5, "e662")
BRIDGE = port("usb0", 0x1A86, 0x55D4)


@pytest.fixture
def plug(monkeypatch):
    monkeypatch.setattr(link, "SerialTransport", lambda *_, **__: pytest.fail("opened a port"))
    return lambda *found: monkeypatch.setattr(ports.list_ports, "comports", lambda: list(found))


def test_the_board_is_found_among_other_ports(plug):
    plug(BLUETOOTH, MODEM, PROBE, PICO)
    assert ports.choose(None, LCD) == ports.choose("auto", None) == "pico1"
    plug(BLUETOOTH, MODEM, BRIDGE)
    assert ports.choose(None, ESP) == "usb0"


def test_two_boards_are_listed_and_neither_is_opened(plug, capsys):
    plug(BLUETOOTH, PICO, OTHER_PICO)
    memory.remember(LCD.name, "pico2")
    assert main(["flash", "--board", LCD.name, "--yes"]) == 1
    said = capsys.readouterr().err
    assert ("pico1" in said, "pico2" in said, "bluetooth" in said) == (True, True, False)


def test_a_serial_adapter_is_not_taken_for_a_pico(plug):
    plug(BRIDGE)
    with pytest.raises(UserError, match=r"(?s)Found no Waveshare.*usb0.*BOOTSEL"):
        ports.choose(None, LCD)


def test_a_remembered_port_of_unknown_make_is_used_again(plug):
    memory.remember(ESP.name, "modem")
    plug(BLUETOOTH, MODEM)
    assert ports.choose(None, ESP) == "modem"
    plug(BLUETOOTH, BRIDGE)
    assert ports.choose(None, ESP) == "usb0"


def test_a_remembered_name_that_bluetooth_has_taken_is_not(plug):
    memory.remember(LCD.name, "bluetooth")
    plug(BLUETOOTH)
    with pytest.raises(UserError, match="Found no"):
        ports.choose(None, LCD)


@pytest.mark.parametrize(
    ("named", "device"), [("id:e662", "pico2"), ("port:x", "x"), ("c3", "COM3"), ("x://y", "x://y")]
)
def test_ports_are_named_as_for_mpremote(plug, named, device):
    plug(PICO, OTHER_PICO)
    assert ports.choose(named, LCD) == device


@pytest.mark.parametrize(
    ("files", "page", "drive"),
    [
        ({"drives/E/INFO_UF2.TXT": "Board-ID: RPI-RP2"}, "RPI_PICO_W/", "RPI-RP2"),
        ({"drives/E/INFO_UF2.TXT": "Board-ID: RP2350"}, "RPI_PICO2/", "RP2350"),
        ({"usb/1/idVendor": "2e8a\n", "usb/1/idProduct": "0003\n"}, "RPI_PICO/", "RPI-RP2"),
    ],
)
def test_bootsel_mode_gets_the_steps_for_that_chip(tmp_path, files, page, drive):
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    with pytest.raises(UserError, match=rf"(?s)BOOTSEL mode.*{page}.*called {drive}\."):
        ports.choose(None, LCD)


def test_with_no_board_named_or_remembered_the_names_are_listed(capsys):
    assert main(["flash"]) == 1
    assert "thumby-color" in capsys.readouterr().err


def refusal(name, profile=LCD):
    with pytest.raises(UserError) as error, link.connect(name, profile):
        pass
    return str(error.value)


def test_a_silent_port_gets_the_steps_for_that_board(monkeypatch, capsys):
    monkeypatch.setattr(link, "_GREETING_SECONDS", (0.05, 0.05))
    with socket.create_server(("127.0.0.1", 0)) as server:
        said = refusal(f"socket://127.0.0.1:{server.getsockname()[1]}", ESP)
    assert "does not answer" in said
    assert "write-flash 0x1000" in said
    assert capsys.readouterr().out == ""


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no pseudo-terminals")
def test_a_busy_or_absent_port(tmp_path):
    assert "There is no port" in refusal(str(tmp_path / "absent"))
    assert "Cannot open" in refusal("nonsense://")
    with_both_ends = os.openpty()
    with serial.Serial(os.ttyname(with_both_ends[1]), exclusive=True) as holder:
        assert "is busy. Close the program" in refusal(holder.port)
    for end in with_both_ends:
        os.close(end)


@pytest.mark.parametrize(
    ("platform", "error", "advice"),
    [
        ("linux", serial.SerialException(errno.EACCES, "could not open"), "usermod -aG dialout"),
        ("darwin", serial.SerialException(errno.EBUSY, "could not open"), "is busy"),
        ("win32", serial.SerialException("PermissionError(13, 'Access is denied.')"), "is busy"),
        ("win32", serial.SerialException("FileNotFoundError(2, 'No file')"), "There is no port"),
    ],
)
def test_each_system_s_refusal_is_explained(platform, error, advice):
    assert advice in link.explain_open_error("P", error, platform)


def mpy(architecture, sub_version=3):
    return 6 | sub_version << 8 | architecture << 10


A_PICO = survey.Facts(
    "micropython", (1, 25, 0), mpy(4), "Raspberry Pi Pico with RP2040", 4096, 9, 230_000
)


@pytest.mark.parametrize(
    ("profile", "machine", "code", "expected"),
    [
        (LCD, "Raspberry Pi Pico W with RP2040", 4, ("rp2040", "armv6m", True)),
        (LCD, "Raspberry Pi Pico2 with RP2350", 7, ("rp2350", "armv7emsp", False)),
        (LCD, "Raspberry Pi Pico 2 W with RP2350-RISCV", 11, ("rp2350", "rv32imc", True)),
        (ESP, "Generic ESP32 module with ESP32", 10, ("esp32", "xtensawin", False)),
    ],
)
def test_the_build_follows_the_chip(profile, machine, code, expected):
    target = survey.target(replace(A_PICO, machine=machine, mpy=mpy(code)), profile, "P")
    assert (target.chip, target.architecture, target.wireless) == expected


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"version": (1, 24, 1)}, "1.24.1, and the console needs 1.25"),
        ({"implementation": "circuitpython"}, "runs circuitpython"),
        ({"machine": "Pimoroni PicoSystem with RP2040"}, "Pimoroni's own firmware"),
        ({"machine": "Generic ESP32S3 module with ESP32S3"}, "Check --board"),
        ({"mpy": mpy(0)}, "cannot load machine code"),
        ({"mpy": 7 | 4 << 10}, "newer format"),
        ({"block_bytes": 0}, "no storage"),
    ],
)
def test_an_unfit_board_is_refused(change, message):
    with pytest.raises(UserError, match=message):
        survey.target(replace(A_PICO, **change), LCD, "P")


def test_a_small_heap_gets_a_warning():
    assert A_PICO.memory_warning is None
    assert "reports 180 KB" in replace(A_PICO, free_heap=185_000).memory_warning


def test_stored_formats_are_read_and_damage_is_harmless(monkeypatch):
    manifest = survey.Manifest.decode((STORED / "installed-1.json").read_bytes())
    assert (manifest.board, manifest.digests) == (LCD.name, {"/main.py": "0123456789abcdef"})
    assert survey.Manifest.decode(manifest.encode()) == manifest
    for damaged in (b"", b"[]", b"\xff", b'{"format": 1}', b'{"format": 2}'):
        assert survey.Manifest.decode(damaged) == survey.Manifest()
        memory.remember("a", "b")
        places.last_install().write_bytes(damaged)
        assert memory.recall("board") is None
    monkeypatch.setattr(places, "last_install", lambda: STORED / "last-install-1.json")
    assert (memory.recall("board"), memory.recall("port")) == (LCD.name, "COM3")


def test_restoring_into_the_simulator_keeps_what_it_replaces(tmp_path, capsys):
    saves.to_folder(tmp_path / "backup", {"match.a": b"new", "log/1": b"x"})
    (tmp_path / "backup/saves/.DS_Store").write_bytes(b"")
    saves.to_folder(places.simulator_data(), {"match.b": b"old"})
    assert main(["restore", str(tmp_path / "backup"), "--simulator"]) == 0
    assert saves.from_folder(places.simulator_data()) == {"match.a": b"new", "log/1": b"x"}
    assert saves.from_folder(places.simulator_data() / "earlier/1") == {"match.b": b"old"}
    assert main(["restore", str(tmp_path / "absent"), "--simulator"]) == 1
    assert "is not a backup" in capsys.readouterr().err


def test_a_backup_stays_inside_its_folder(tmp_path):
    with pytest.raises(UserError, match="include a file called"):
        saves.to_folder(tmp_path / "backup", {"fine": b"", "../../outside": b""})
    assert not (tmp_path / "backup").exists()
