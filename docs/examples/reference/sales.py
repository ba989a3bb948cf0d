def totals(table):
    return table.groupby("city")["units"].sum()


def summary(table):
    return table.groupby("city")["units"].agg(sales="count", mean="mean")
