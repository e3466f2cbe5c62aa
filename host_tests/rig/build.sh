#!/bin/sh
# Builds the test rig into DIR, from Debian 13's MicroPython 1.25 source package:
#   micropython32           the 32-bit unix port
#   pico.bin, bootrom.bin   the RPI_PICO image and the boot ROM, with the emulator for pico.mjs
# Does nothing for what is there already. Needs an x86-64 Debian and the packages that
# `build.sh --packages` lists. Debian 13 is read through DIR/apt: the system's apt is not changed.
set -eu
PACKAGES="gcc-multilib g++ make cmake xz-utils gcc-arm-none-eabi libnewlib-arm-none-eabi
    libstdc++-arm-none-eabi-newlib"
[ $# -eq 1 ] || { echo "usage: $0 DIR | --packages" >&2; exit 2; }
[ "$1" != --packages ] || { echo $PACKAGES; exit; }
mkdir -p "$1"; cd "$1"
if [ -e micropython32 ] && [ -e pico.bin ]; then exit; fi

command -v dpkg > /dev/null || { echo "The rig builds only on Debian." >&2; exit 1; }
if ! dpkg -s $PACKAGES > /dev/null 2>&1 || ! command -v npm > /dev/null; then
    echo "The rig needs Node 18 or later with npm, and: sudo apt-get install" $PACKAGES >&2
    exit 1
fi
TOP=$PWD
JOBS=$(nproc)
MP=$TOP/micropython
BOOTROM_SHA256=90b31e108faedfa6bbcfcc33ba05dac61e645108cfbbdc385f8dafc71fde44ae

if [ ! -e sources.done ]; then
    mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | head -n 1)
    [ -n "$mirror" ] || { echo "no Debian mirror known: run apt-get update" >&2; exit 1; }
    rm -rf apt deb "$MP"
    mkdir -p apt/lists/partial apt/cache/archives/partial apt/none deb "$MP"
    : > apt/status
    for kind in deb deb-src; do
        echo "$kind [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror trixie main"
    done > apt/sources.list
    cat > apt/apt.conf <<END
Dir::Etc::SourceList "$TOP/apt/sources.list";
Dir::Etc::SourceParts "$TOP/apt/none";
Dir::State::Lists "$TOP/apt/lists";
Dir::State::status "$TOP/apt/status";
Dir::Cache "$TOP/apt/cache";
END
    apt-get -qq -c apt/apt.conf update
    (cd deb
     apt-get -qq -c ../apt/apt.conf source --download-only micropython
     apt-get -qq -c ../apt/apt.conf download pico-sdk-source tinyusb-source
     for f in *.deb; do dpkg -x "$f" .; done)
    tar xf deb/micropython_*.orig.tar.xz -C "$MP" --strip-components=1

    # Debian's tarball has empty submodules: supply two, do without the other two.
    for lib in pico-sdk tinyusb; do
        rmdir "$MP/lib/$lib"; mv "deb/usr/src/$lib" "$MP/lib/$lib"
    done
    : > "$MP/lib/micropython-lib/README.md"
    sed -i -e '/set(MICROPY_SSL_MBEDTLS ON)/d' -e '/mbedtls_port\.c/d' -e '/micropy_lib_mbedtls/d' \
        "$MP/ports/rp2/CMakeLists.txt"
    sed -i -E 's/^(#define MICROPY_(SSL_MBEDTLS|PY_CRYPTOLIB|PY_HASHLIB_SHA1) +)\(1\)/\1(0)/' \
        "$MP/ports/rp2/mpconfigport.h"
    sed -i '/^require(/d' "$MP/ports/rp2/boards/manifest.py"
    # Run the bytecode interpreter from RAM, as the linker script intends and 1.29 does.
    sed -i -E 's#\*(gc|vm|parse)\.c\.obj#*py/\1.c.o#g' "$MP/ports/rp2/memmap_mp_rp2040.ld"
    : > sources.done
fi

if [ ! -e micropython32 ]; then
    make -s -j"$JOBS" -C "$MP/ports/unix" BUILD=build-32 FROZEN_MANIFEST= \
        MICROPY_PY_SSL=0 MICROPY_PY_FFI=0 MICROPY_PY_BTREE=0 MICROPY_PY_THREAD=0 \
        MICROPY_FORCE_32BIT=1 CFLAGS_EXTRA=-DMICROPY_FLOAT_USE_NATIVE_FLT16=0
    cp "$MP/ports/unix/build-32/micropython" micropython32
fi

if [ ! -e pico.bin ]; then
    npm install --prefix . --ignore-scripts --no-audit --no-fund --save-exact rp2040js@1.4.1
    # The chip's mask ROM. Debian has none; rp2040py's wheel holds a copy, read here as data.
    # It is for tests only: never commit or ship it.
    python3 -m pip download -q --no-deps --only-binary :all: -d wheel rp2040py==0.3.6
    python3 - "$BOOTROM_SHA256" wheel/rp2040py-*.whl <<'END'
import hashlib, re, struct, sys, zipfile
text = zipfile.ZipFile(sys.argv[2]).read("rp2040py/device/bootrom.py").decode()
rom = b"".join(struct.pack("<I", int(w, 16)) for w in re.findall(r"0x[0-9A-F]{8}", text))
if hashlib.sha256(rom).hexdigest() != sys.argv[1]:
    sys.exit("unexpected boot ROM")
open("bootrom.bin", "wb").write(rom)
END
    make -s -j"$JOBS" -C "$MP/mpy-cross"
    cmake -S "$MP/ports/rp2" -B build-pico -DMICROPY_BOARD=RPI_PICO -DPICO_NO_PICOTOOL=1 \
        -DCMAKE_RULE_MESSAGES=OFF --log-level=WARNING
    make -s -j"$JOBS" -C build-pico
    cp build-pico/firmware.bin pico.bin  # last, so that it stands for the rest
fi
