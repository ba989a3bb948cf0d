def concatena_ficheiros(a, b, c):
    colunas = [open(nome).read().splitlines() for nome in (a, b)]
    open(c, "w").write("\n".join(map("\t".join, zip(*colunas))))
