def totals(table):
    return table.groupby("city")["units"].count()


def summary(table):
    return table.groupby("city")["units"].agg(sales="count", mean="mean")
