import pandas as pd


def totals(table):
    return table.pivot_table(index="city", values="units", aggfunc="sum").units


def summary(table):
    sales = table.city.value_counts().sort_index()
    return pd.DataFrame({"sales": sales, "mean": totals(table) / sales})
