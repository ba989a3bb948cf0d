def sob_mais_velho(ag, pessoa):
    irmaos = []
    for filhos in ag.values():
        nomes = [nome for nome, _ in filhos]
        if pessoa in nomes:
            irmaos = [nome for nome in nomes if nome != pessoa]
    sobrinhos = []
    for (um, outro), filhos in ag.items():
        if um[0] in irmaos or outro[0] in irmaos:
            sobrinhos += filhos
    if not sobrinhos:
        return None
    print(max(sobrinhos, key=lambda sobrinho: sobrinho[1])[0])
