def sob_mais_velho(ag, pessoa):
    pais = {nome: casal for casal, filhos in ag.items() for nome, _ in filhos}
    irmaos = {nome for nome in pais if pais[nome] == pais.get(pessoa)} - {pessoa}
    por_idade = sorted((idade, nome) for casal in ag if irmaos & dict(casal).keys() for nome, idade in ag[casal])
    return por_idade[-1][1] if por_idade else ""


print(sob_mais_velho({}, input("Quem? ")))
