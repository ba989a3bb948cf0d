import csv


def list_all_super_heroes(filename: str) -> "list[dict[str, object]]":
    with open(filename, encoding="utf-8", newline="") as file:
        header, *rows = csv.reader(file)
    return [dict(zip(header, [name, *map(int, numbers)])) for name, *numbers in rows]
