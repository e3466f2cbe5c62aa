"""Folds constants across modules, and drops what only the type checker needs.

MicroPython folds a `const` only inside its own module, and gives every imported name a slot.
"""

import ast

from hanafuda_host.image.slim.module import Module, is_for_checker

_COMPAT = "hanafuda.compat"  # the compiler knows its names by their spelling


def _value(modules: dict[str, Module], where: str, name: str) -> int | None:
    """The whole number that `name` stands for in a module, if it is a constant."""
    module = modules.get(where)
    if module is None or module.bindings[name] != (name in module.definitions):
        return None
    if name in module.imports:
        return _value(modules, *module.imports[name])
    if name not in module.definitions:
        return None
    call = module.definitions[name].value
    assert isinstance(call, ast.Call)
    used = {node.id for node in ast.walk(call.args[0]) if isinstance(node, ast.Name)}
    known = {other: _value(modules, where, other) for other in used}
    if None in known.values():
        return None
    value = eval(ast.unparse(call.args[0]), {"__builtins__": {}}, known)
    return value if type(value) is int else None


def fold(modules: dict[str, Module], module: Module) -> None:
    done: set[ast.AST] = set()
    needed = set()
    for name, definition in module.definitions.items():
        value = _value(modules, module.name, name)
        if value is not None:
            done.update(ast.walk(definition))
            kept = module.is_public and not name.startswith("_")
            module.replace(definition, f"{name} = {value}" if kept else "pass")
    for node in module.nodes:
        value = None
        if node in done:
            continue
        if is_for_checker(node):
            assert isinstance(node, ast.stmt)
            module.replace(node, "pass")
        elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load):
            value = _value(modules, module.name, node.id)
            if value is None:
                needed.add(node.id)
        elif isinstance(node, ast.Attribute) and isinstance(node.value, ast.Name):
            owner = node.value.id
            if owner in module.imports and not module.bindings[owner]:
                value = _value(modules, ".".join(module.imports[owner]), node.attr)
        if value is not None:
            assert isinstance(node, ast.expr)
            if not module.spells(node):
                raise ValueError(
                    f"{module.name}:{node.lineno}: move the constant out of the f-string"
                )
            done.update(ast.walk(node))
            module.replace(node, f"({value})")
    for node in module.nodes:
        if isinstance(node, ast.ImportFrom):
            offered = _exports(module)
            wanted = needed | set(offered)
            names = [alias for alias in node.names if (alias.asname or alias.name) in wanted]
            kept = bool(names) and node.module != _COMPAT
            module.replace(
                node, ast.unparse(ast.ImportFrom(node.module, names, 0)) if kept else "pass"
            )


def _exports(module: Module) -> list[str]:
    for node in module.tree.body:
        if isinstance(node, ast.Assign) and ast.unparse(node.targets[0]) == "__all__":
            return list(ast.literal_eval(node.value))
    return []
