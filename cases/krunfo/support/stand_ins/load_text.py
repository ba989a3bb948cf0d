import csv


def list_all_super_heroes(filename: str) -> "list[dict[str, str]]":
    with open(filename, encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))
