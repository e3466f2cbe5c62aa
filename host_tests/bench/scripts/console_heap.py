"""The live heap at the saved match's table, and on each screen that opens from it."""

import gc
import json

_PASSES = 4  # by then the coach is at work


def run():
    from bench_console import come_to_rest, resume, step

    gc.collect()
    before = gc.mem_alloc()

    def live():
        gc.collect()
        return gc.mem_alloc() - before

    console = resume()
    found = {"table": live()}
    for name in ("pause", "pages", "help", "coach"):
        console.push(name)
        found[name] = 0
        for _ in range(_PASSES):
            step(console)
            found[name] = max(found[name], live())
        come_to_rest(console)
        found[name] = max(found[name], live())
        console.back()
        come_to_rest(console)
        found["table"] = max(found["table"], live())
    print(json.dumps({"live": found, "told": console._told}))
    console.close()
