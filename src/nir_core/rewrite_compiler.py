def compile_rules() -> dict[str, list[str]]:
    return {}
